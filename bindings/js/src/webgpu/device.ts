// Getting a device, and keeping within its limits.
import { StrewError } from "../error.js";

/** Each call takes a new adapter, since an adapter gives only one device. */
export async function requestDevice(): Promise<GPUDevice> {
  const gpu = globalThis.navigator?.gpu as GPU | undefined;
  if (!gpu) {
    const insecure = "WebGPU is only for pages that come by HTTPS or from localhost, and this one does not";
    throw new StrewError("unsupported", globalThis.isSecureContext === false ? insecure : "there is no WebGPU here");
  }
  const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) {
    throw new StrewError("unsupported", "WebGPU has no adapter here: the graphics card or its driver cannot be used");
  }
  const { maxBufferSize, maxStorageBufferBindingSize, maxTextureDimension2D } = adapter.limits;
  const requiredLimits = { maxBufferSize, maxStorageBufferBindingSize, maxTextureDimension2D };
  return adapter.requestDevice({ label: "strew", requiredLimits }).catch((error: Error) => {
    throw new StrewError("unsupported", `WebGPU's adapter gave no device: ${error.message}`);
  });
}

/** The most bytes that a shader can be given in one buffer. */
export function mostBufferBytes({ limits }: GPUDevice): number {
  return Math.floor(Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize) / 4) * 4;
}

export function checkBufferBytes(device: GPUDevice, what: string, bytes: number): void {
  const most = mostBufferBytes(device);
  if (bytes > most) {
    const limit = device.limits.maxBufferSize < most + 4 ? "maxBufferSize" : "maxStorageBufferBindingSize";
    const [needed, allowed] = [bytes, most].map((count) => count.toLocaleString("en-US"));
    const message = `${what} would take ${needed} bytes, but this device's ${limit} is ${allowed}`;
    throw new StrewError("too-large", message);
  }
}

const FAULTS = {
  "out-of-memory": ["out-of-memory", "has no memory for"],
  validation: ["unsupported", "could not draw"],
} as const;

/** Does `work`. Beside its result is the first error of a kind that it caused, which is known only later. */
export function watch<Result>(device: GPUDevice, kind: keyof typeof FAULTS, what: string, work: () => Result) {
  let result: Result;
  let scope: Promise<GPUError | null>;
  device.pushErrorScope(kind);
  try {
    result = work();
  } finally {
    // A device that has gone has no errors, though some browsers reject.
    scope = device.popErrorScope().catch(() => null);
  }
  const [status, trouble] = FAULTS[kind];
  const fault = scope.then(
    (error) => error && new StrewError(status, `the graphics device ${trouble} ${what}: ${error.message}`),
  );
  return { result, fault };
}

/** Binds each resource at its place in the list. */
export function bindGroup(
  device: GPUDevice,
  layout: GPUBindGroupLayout,
  resources: (GPUBuffer | GPUTexture)[],
): GPUBindGroup {
  const entries = resources.map((resource, binding) => ({
    binding,
    resource: "createView" in resource ? resource.createView() : { buffer: resource },
  }));
  return device.createBindGroup({ layout, entries });
}
