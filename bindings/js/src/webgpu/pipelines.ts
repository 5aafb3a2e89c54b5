// A device's pipelines. Each is compiled when it is first needed, unless it has been prepared.
import { StrewError } from "../error.js";
import { COMPUTE_STAGE } from "./flags.js";
import { computeShaders, presentShader } from "./shaders.js";
import { BUFFER_NAMES } from "./update.js";

export type ComputeName = keyof typeof computeShaders;

type Binding = Omit<GPUBindGroupLayoutEntry, "binding" | "visibility">;

const READ: Binding = { buffer: { type: "read-only-storage" } };
const WRITTEN: Binding = { buffer: { type: "storage" } };
const FRAME: Binding[] = [
  { buffer: { type: "uniform" } },
  WRITTEN,
  { storageTexture: { format: "rgba8unorm" } },
  { texture: { sampleType: "unfilterable-float" } },
  { storageTexture: { format: "rgba32float" } },
];

export class Pipelines {
  readonly sceneLayout: GPUBindGroupLayout;
  readonly frameLayout: GPUBindGroupLayout;
  readonly scatterLayout: GPUBindGroupLayout;

  readonly #device: GPUDevice;
  readonly #computes = new Map<ComputeName, GPUComputePipeline>();
  readonly #presents = new Map<GPUTextureFormat, GPURenderPipeline>();
  #prepared?: Promise<void>;

  constructor(device: GPUDevice) {
    const layoutOf = (bindings: Binding[]) =>
      device.createBindGroupLayout({
        entries: bindings.map((kind, binding) => ({ ...kind, binding, visibility: COMPUTE_STAGE })),
      });
    this.#device = device;
    this.sceneLayout = layoutOf(BUFFER_NAMES.map(() => READ));
    this.frameLayout = layoutOf(FRAME);
    this.scatterLayout = layoutOf([...BUFFER_NAMES.map(() => WRITTEN), READ]);
  }

  compute(name: ComputeName): GPUComputePipeline {
    const pipeline = this.#computes.get(name) ?? this.#device.createComputePipeline(this.#describeCompute(name));
    this.#computes.set(name, pipeline);
    return pipeline;
  }

  present(format: GPUTextureFormat): GPURenderPipeline {
    const pipeline = this.#presents.get(format) ?? this.#device.createRenderPipeline(this.#describePresent(format));
    this.#presents.set(format, pipeline);
    return pipeline;
  }

  /** `format` is the canvas's, if there is one. */
  prepare(format?: GPUTextureFormat): Promise<void> {
    return (this.#prepared ??= this.#compileAll(format).catch((error: Error) => {
      throw new StrewError("unsupported", `this device could not compile a shader: ${error.message}`);
    }));
  }

  async #compileAll(format?: GPUTextureFormat): Promise<void> {
    const device = this.#device;
    const names = (Object.keys(computeShaders) as ComputeName[]).filter((name) => !this.#computes.has(name));
    await Promise.all([
      ...names.map(async (name) => {
        this.#computes.set(name, await device.createComputePipelineAsync(this.#describeCompute(name)));
      }),
      format &&
        device
          .createRenderPipelineAsync(this.#describePresent(format))
          .then((made) => this.#presents.set(format, made)),
    ]);
  }

  #describeCompute(name: ComputeName): GPUComputePipelineDescriptor {
    const label = `strew ${name}`;
    const bindGroupLayouts = name === "scatter" ? [this.scatterLayout] : [this.sceneLayout, this.frameLayout];
    return {
      label,
      layout: this.#device.createPipelineLayout({ bindGroupLayouts }),
      compute: { module: this.#device.createShaderModule({ label, code: computeShaders[name] }) },
    };
  }

  #describePresent(format: GPUTextureFormat): GPURenderPipelineDescriptor {
    const label = "strew present";
    const module = this.#device.createShaderModule({ label, code: presentShader });
    const constants = { target_encodes: Number(format.endsWith("-srgb")) };
    return { label, layout: "auto", vertex: { module }, fragment: { module, constants, targets: [{ format }] } };
  }
}
