# CMake has no description of WASI before 3.31, and needs none beyond this file being here.
