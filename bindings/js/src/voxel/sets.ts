// Instances, scatters and crowds on their way into a set. A crowd comes every frame, so the loops make no garbage.
import * as check from "../check.js";
import { roomIn } from "../columns.js";
import type { Address, Glue, StatusCode } from "../core.js";
import type { Stage } from "./stage.js";
import type { VoxelCrowd, VoxelInstance, VoxelPlacement, VoxelScatter, VoxelSet } from "./types.js";

const PLACEMENT_KEYS = ["position", "yaw", "palette", "scale", "id", "mirror", "rotation", "stretch", "anchor"];
const INSTANCE_KEYS = ["model", ...PLACEMENT_KEYS];
const MEMBER_KEYS = ["seconds", "variant", "clip", ...PLACEMENT_KEYS];
const CLIP_KEYS = ["poses", "posesPerSecond", "held"];
const ORIGIN = [0, 0, 0] as const;
const NO_ROTATION = [0, 0, 0, 1] as const;
const KEY_SIZE = 8;

// Says which of many is at fault.
function blame(error: unknown, culprit: string): unknown {
  (error as Error).message = `${culprit}: ${(error as Error).message}`;
  return error;
}

function place(glue: Glue, placement: VoxelPlacement): void {
  const { id, position = ORIGIN, yaw = 0, scale = 1, mirror = false, rotation, stretch, anchor } = placement;
  const at = check.vector(position, "position", 3);
  glue.strew_js_voxel_place(
    id === undefined ? 0n : check.uint64(id, "id"),
    at[0],
    at[1],
    at[2],
    check.number(yaw, "yaw"),
    check.number(scale, "scale"),
    check.flag(mirror, "mirror"),
  );
  if (rotation !== undefined) {
    const turn = check.vector(rotation, "rotation", 4);
    glue.strew_js_voxel_rotate(turn[0], turn[1], turn[2], turn[3]);
  }
  if (stretch !== undefined) {
    const by = check.vector(stretch, "stretch", 3);
    glue.strew_js_voxel_stretch(by[0], by[1], by[2]);
  }
  if (anchor !== undefined) {
    const point = check.vector(anchor, "anchor", 3);
    glue.strew_js_voxel_anchor(point[0], point[1], point[2]);
  }
}

const paletteOf = (stage: Stage, { palette }: VoxelPlacement) =>
  palette === undefined ? 0 : stage.palettes.get(palette);

export function writeInstance(stage: Stage, instance: VoxelInstance, address: Address): void {
  const { glue } = stage.core;
  place(glue, check.options(instance, "an instance", INSTANCE_KEYS));
  glue.strew_js_voxel_instance(address, stage.models.get(instance.model), paletteOf(stage, instance));
}

function countOfScatter(scatter: VoxelScatter): number {
  const { instances } = check.options(scatter, "a scatter", ["instances", "models", "voxelsPerMetre", "corner"]);
  const room = roomIn(instances, "instances");
  if (!instances.positions) {
    check.refuse("positions", "a Float32Array", instances.positions);
  }
  return check.whole(instances.count, "count", 0, room);
}

// A scatter mirrors by a negative scale on any axis, and a placement along X alone. A half turn makes up the rest.
function rotate(glue: Glue, rotations: ArrayLike<number>, at: number, flipsY: boolean, flipsZ: boolean): void {
  const [x, y, z, w] = [rotations[at], rotations[at + 1], rotations[at + 2], rotations[at + 3]];
  if (flipsY && flipsZ) {
    glue.strew_js_voxel_rotate(w, z, -y, -x); // about X
  } else if (flipsZ) {
    glue.strew_js_voxel_rotate(-z, w, x, -y); // about Y
  } else if (flipsY) {
    glue.strew_js_voxel_rotate(y, -x, w, -z); // about Z
  } else {
    glue.strew_js_voxel_rotate(x, y, z, w);
  }
}

function writeScatter(stage: Stage, scatter: VoxelScatter, count: number, address: Address): void {
  const { glue } = stage.core;
  const { positions, rotations, scales, models, ids, origin } = scatter.instances;
  const perMetre = check.number(scatter.voxelsPerMetre ?? 1, "voxelsPerMetre");
  const [originX, originZ] = check.pair(origin, "origin");
  const [cornerX, cornerY, cornerZ] = check.triple(scatter.corner ?? ORIGIN, "corner");
  const kinds = (check.list(scatter.models, "models") as VoxelInstance[]).map((kind) => {
    check.options(kind, "each of models", ["model", "palette", "scale", "mirror", "anchor"]);
    return {
      model: stage.models.get(kind.model),
      palette: paletteOf(stage, kind),
      scale: check.number(kind.scale ?? 1, "scale"),
      mirror: check.flag(kind.mirror ?? false, "mirror"),
      anchor: kind.anchor === undefined ? undefined : check.triple(kind.anchor, "anchor"),
    };
  });
  for (let index = 0, at = 0; index < count; index++, at += 3) {
    const kind = kinds[models?.[index] ?? 0];
    if (!kind) {
      throw new RangeError(`an instance has model ${models?.[index] ?? 0}, but models has ${kinds.length}`);
    }
    const [x, y, z] = scales ? [scales[at], scales[at + 1], scales[at + 2]] : [1, 1, 1];
    glue.strew_js_voxel_place(
      ids?.[index] ?? 0n,
      (positions[at] + (originX - cornerX)) * perMetre,
      (positions[at + 1] - cornerY) * perMetre,
      (positions[at + 2] + (originZ - cornerZ)) * perMetre,
      0,
      kind.scale,
      kind.mirror !== x * y * z < 0,
    );
    glue.strew_js_voxel_stretch(Math.abs(x), Math.abs(y), Math.abs(z));
    rotate(glue, rotations ?? NO_ROTATION, rotations ? 4 * index : 0, y < 0, z < 0);
    if (kind.anchor) {
      glue.strew_js_voxel_anchor(...kind.anchor);
    }
    glue.strew_js_voxel_instance(address + index * stage.sizes.instance, kind.model, kind.palette);
  }
}

function countOfCrowd(crowd: VoxelCrowd): number {
  const { members } = check.options(crowd, "a crowd", ["variants", "members"]);
  return Array.isArray(members) ? members.length : check.refuse("members", "an array", members);
}

// Lends `use` a crowd's variants. One block has their poses, then their clips, and then the variants themselves.
function withVariants(stage: Stage, crowd: VoxelCrowd, use: (variants: Address, count: number) => void): void {
  const { core, sizes } = stage;
  const variants = (check.list(crowd.variants, "variants") as VoxelCrowd["variants"]).map((variant) =>
    (check.list(check.options(variant, "a variant", ["clips"]).clips, "clips") as typeof variant.clips).map((clip) => {
      const { poses, posesPerSecond, held = false } = check.options(clip, "a clip", CLIP_KEYS);
      const codes = check.list(poses, "poses").map((pose) => stage.models.get(pose));
      return { codes, rate: check.number(posesPerSecond, "posesPerSecond"), held: check.flag(held, "held") };
    }),
  );
  const allClips = variants.flat();
  const poseBytes = KEY_SIZE * allClips.reduce((sum, { codes }) => sum + codes.length, 0);
  const clipBytes = sizes.clip * allClips.length;
  core.withRoom(poseBytes + clipBytes + sizes.variant * variants.length, (pose) => {
    let clip = pose + poseBytes;
    const first = clip + clipBytes;
    variants.forEach((clips, index) => {
      core.glue.strew_js_voxel_variant(first + index * sizes.variant, clip, clips.length);
      for (const { codes, rate, held } of clips) {
        core.glue.strew_js_voxel_clip(clip, pose, codes.length, rate, held);
        clip += sizes.clip;
        for (const code of codes) {
          core.glue.strew_js_voxel_pose(pose, code);
          pose += KEY_SIZE;
        }
      }
    });
    use(first, variants.length);
  });
}

function writeCrowd(stage: Stage, crowd: VoxelCrowd, count: number, address: Address): void {
  const { core, sizes } = stage;
  core.withRoom(count * sizes.member, (members) => {
    let index = 0;
    try {
      for (; index < count; index++) {
        const member = check.options(crowd.members[index], "a member", MEMBER_KEYS);
        const { variant = 0, clip = 0, seconds = 0 } = member;
        place(core.glue, member);
        core.glue.strew_js_voxel_member(
          members + index * sizes.member,
          check.whole(variant, "variant"),
          check.whole(clip, "clip"),
          check.number(seconds, "seconds"),
          paletteOf(stage, member),
        );
      }
    } catch (error) {
      throw blame(error, `member ${index}`);
    }
    withVariants(stage, crowd, (...variants) =>
      stage.must(core.glue.strew_js_voxel_crowd(...variants, members, count, address)),
    );
  });
}

type Part = VoxelSet[number];
const isScatter = (part: Part): part is VoxelScatter => (part as VoxelScatter | null)?.instances !== undefined;
const isCrowd = (part: Part): part is VoxelCrowd => (part as VoxelCrowd | null)?.members !== undefined;

function forEachPart(parts: VoxelSet, visit: (part: Part, index: number) => void): void {
  let index = 0;
  try {
    for (; index < parts.length; index++) {
      visit(parts[index], index);
    }
  } catch (error) {
    throw blame(error, `item ${index} of the set`);
  }
}

/** Lends `use` the instances of a set. */
export function withSet(stage: Stage, set: VoxelSet, use: (instances: Address, count: number) => StatusCode): void {
  const parts = check.list(set, "a set") as VoxelSet;
  const counts: number[] = [];
  forEachPart(parts, (part) => {
    counts.push(isScatter(part) ? countOfScatter(part) : isCrowd(part) ? countOfCrowd(part) : 1);
  });
  const total = counts.reduce((sum, count) => sum + count, 0);
  stage.core.withRoom(total * stage.sizes.instance, (instances) => {
    let address = instances;
    forEachPart(parts, (part, index) => {
      if (isScatter(part)) {
        writeScatter(stage, part, counts[index], address);
      } else if (isCrowd(part)) {
        writeCrowd(stage, part, counts[index], address);
      } else {
        writeInstance(stage, part, address);
      }
      address += counts[index] * stage.sizes.instance;
    });
    stage.must(use(instances, total));
  });
}
