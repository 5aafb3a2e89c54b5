// Joins the WGSL files into shaders. The package has this file bundled, with their text in it.
import frame from "./shaders/frame.wgsl";
import mainPicture from "./shaders/main_picture.wgsl";
import mainSurvey from "./shaders/main_survey.wgsl";
import noInstances from "./shaders/no_instances.wgsl";
import present from "./shaders/present.wgsl";
import scatter from "./shaders/scatter.wgsl";
import scene from "./shaders/scene.wgsl";
import sceneInstances from "./shaders/scene_instances.wgsl";
import trace from "./shaders/trace.wgsl";
import traceInstance from "./shaders/trace_instance.wgsl";
import traceLists from "./shaders/trace_lists.wgsl";
import tracePath from "./shaders/trace_path.wgsl";

const lean = [scene, frame, tracePath, trace, noInstances];
const full = [scene, frame, tracePath, trace, sceneInstances, traceLists, traceInstance];
const picture = [mainSurvey];
void mainPicture;

export const computeShaders = {
  "full picture": [...full, ...picture].join("\n"),
  "lean picture": [...lean, ...picture].join("\n"),
  "full survey": [...full, mainSurvey].join("\n"),
  "lean survey": [...lean, mainSurvey].join("\n"),
  scatter,
};

export const presentShader: string = present;
