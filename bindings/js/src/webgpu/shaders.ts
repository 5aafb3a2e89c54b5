// Joins the WGSL files into shaders. The package has this file bundled, with their text in it.
import daylight from "./shaders/daylight.wgsl";
import feedLighting from "./shaders/feed_lighting.wgsl";
import film from "./shaders/film.wgsl";
import frame from "./shaders/frame.wgsl";
import lamplight from "./shaders/lamplight.wgsl";
import lightTree from "./shaders/light_tree.wgsl";
import lighting from "./shaders/lighting.wgsl";
import look from "./shaders/look.wgsl";
import mainPicture from "./shaders/main_picture.wgsl";
import mainSurvey from "./shaders/main_survey.wgsl";
import noInstances from "./shaders/no_instances.wgsl";
import optics from "./shaders/optics.wgsl";
import present from "./shaders/present.wgsl";
import scatter from "./shaders/scatter.wgsl";
import scene from "./shaders/scene.wgsl";
import sceneInstances from "./shaders/scene_instances.wgsl";
import sky from "./shaders/sky.wgsl";
import srgb from "./shaders/srgb.wgsl";
import trace from "./shaders/trace.wgsl";
import traceInstance from "./shaders/trace_instance.wgsl";
import traceLists from "./shaders/trace_lists.wgsl";
import tracePath from "./shaders/trace_path.wgsl";
import view from "./shaders/view.wgsl";
import water from "./shaders/water.wgsl";

const lean = [scene, feedLighting, frame, tracePath, trace, noInstances];
const full = [scene, feedLighting, frame, tracePath, trace, sceneInstances, traceLists, traceInstance];
const light = [optics, view, sky, water, lightTree, daylight, lamplight, lighting, look];
const picture = [...light, srgb, film, mainPicture];

export const computeShaders = {
  "full picture": [...full, ...picture].join("\n"),
  "lean picture": [...lean, ...picture].join("\n"),
  "full survey": [...full, mainSurvey].join("\n"),
  "lean survey": [...lean, mainSurvey].join("\n"),
  scatter,
};

export const presentShader = [srgb, present].join("\n");
