// The functions of glue_voxel.c and glue_picture.c, which say what each replies.
import type { Address, StatusCode } from "../core.js";
import type { XYZ } from "../types.js";

type Box = [...min: XYZ, ...max: XYZ];
type Items = [first: Address, count: number];
type Member = [set: number, instance: number];

export interface VoxelGlue {
  strew_js_voxel_sizes(): void;
  strew_js_voxel_scene(...size: XYZ): StatusCode;
  strew_js_voxel_scene_destroy(scene: Address, stage: Address): void;
  strew_js_voxel_describe(scene: Address): void;
  strew_js_voxel_fill(scene: Address, ...job: [...Box, value: number]): StatusCode;
  strew_js_voxel_write(scene: Address, ...job: [...Box, values: Address]): StatusCode;

  strew_js_voxel_material(material: Address, ...look: [...color: XYZ, gloss: number, glow: number]): void;
  strew_js_voxel_paint(scene: Address, first: number, ...materials: Items): StatusCode;
  strew_js_voxel_set_palette(stage: Address, key: number, ...materials: Items): StatusCode;
  strew_js_voxel_release_palette(stage: Address, key: number): StatusCode;
  strew_js_voxel_add_model(
    stage: Address,
    key: number,
    ...model: [...size: XYZ, dense: Address, ...sparse: Items, hasAnchor: boolean, ...anchor: XYZ, stays: boolean]
  ): StatusCode;
  strew_js_voxel_has_model(stage: Address, key: number): boolean;
  strew_js_voxel_release_model(stage: Address, key: number): StatusCode;

  strew_js_voxel_place(id: bigint, ...pose: [...position: XYZ, yaw: number, scale: number, mirror: boolean]): void;
  strew_js_voxel_rotate(x: number, y: number, z: number, w: number): void;
  strew_js_voxel_stretch(...stretch: XYZ): void;
  strew_js_voxel_anchor(...anchor: XYZ): void;
  strew_js_voxel_instance(instance: Address, model: number, palette: number): void;
  strew_js_voxel_member(member: Address, variant: number, clip: number, seconds: number, palette: number): void;
  strew_js_voxel_pose(pose: Address, model: number): void;
  strew_js_voxel_clip(clip: Address, ...content: [...poses: Items, posesPerSecond: number, isHeld: boolean]): void;
  strew_js_voxel_variant(variant: Address, ...clips: Items): void;
  strew_js_voxel_crowd(...job: [...variants: Items, ...members: Items, instances: Address]): StatusCode;
  strew_js_voxel_set_static(stage: Address, ...instances: Items): StatusCode;
  strew_js_voxel_set_dynamic(stage: Address, ...instances: Items): StatusCode;
  strew_js_voxel_commit(stage: Address): StatusCode;
  strew_js_voxel_commit_dynamic(stage: Address): StatusCode;
  strew_js_voxel_make_order(stage: Address): StatusCode;
  strew_js_voxel_answer_order(order: Address, size: number): StatusCode;
  strew_js_voxel_commit_answer(stage: Address, answer: Address, size: number): StatusCode;
  strew_js_voxel_cancel(stage: Address): void;

  strew_js_voxel_at(scene: Address, ...voxel: XYZ): boolean;
  strew_js_voxel_trace(scene: Address, ...ray: [...origin: XYZ, ...direction: XYZ, reach: number]): boolean;
  strew_js_voxel_stamp(scene: Address, stage: Address, instance: Address): StatusCode;
  strew_js_voxel_stamp_instance(scene: Address, ...instance: Member): StatusCode;
  strew_js_voxel_carve(scene: Address, ...job: [...Member, ...center: XYZ, ...size: XYZ, radius: number]): StatusCode;

  strew_js_picture_defaults(): void;
  strew_js_picture_lighting(
    ...lighting: [...sun: XYZ, clouds: number, ...lights: Items, halo: number, distance: number, ...rest: number[]]
  ): void;
  strew_js_picture_water(...water: [level: number, ...color: XYZ, clarity: number, wavelength: number]): void;
  strew_js_picture_view(
    ...view: [...size: XYZ, ...position: XYZ, ...target: XYZ, fov: number, seconds: number, heatMap: boolean]
  ): void;
  strew_js_voxel_draw(scene: Address, pixels: Address): StatusCode;
  strew_js_feed(scene: Address): StatusCode;
  strew_js_feed_destroy(feed: Address): void;
  strew_js_feed_next(feed: Address, hasLighting: boolean): StatusCode;
}
