// A bundler gives a shader's file as text.
declare module "*.wgsl" {
  const source: string;
  export default source;
}
