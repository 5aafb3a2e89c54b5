strew_add_test(picture SOURCES air.c drawing.c easel.c feed_lighting.c lights.c sun.c water.c ../core/scene.c)
