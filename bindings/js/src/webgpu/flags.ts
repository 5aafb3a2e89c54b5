// WebGPU's flags, which TypeScript's library does not declare. The specification fixes their values.

export const BufferUsage = { MAP_READ: 0x1, COPY_SRC: 0x4, COPY_DST: 0x8, UNIFORM: 0x40, STORAGE: 0x80 } as const;
export const TextureUsage = {
  COPY_SRC: 0x1,
  TEXTURE_BINDING: 0x4,
  STORAGE_BINDING: 0x8,
  RENDER_ATTACHMENT: 0x10,
} as const;
export const COMPUTE_STAGE = 0x4;
export const MAP_TO_READ = 0x1;
