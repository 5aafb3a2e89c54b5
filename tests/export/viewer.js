// Runs in the browser: a GLB as three.js loads and draws it, under a sun.
import * as THREE from "three";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";

export class Viewer {
  static async open(url) {
    return new Viewer((await new GLTFLoader().loadAsync(url)).scene);
  }

  constructor(world) {
    this.renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true, preserveDrawingBuffer: true });
    this.renderer.setSize(innerWidth, innerHeight);
    document.body.append(this.renderer.domElement);
    this.camera = new THREE.PerspectiveCamera(38, innerWidth / innerHeight, 1, 6000);
    this.sun = new THREE.DirectionalLight(0xffeccc, 3.4);
    this.sky = new THREE.HemisphereLight(0xc4dcff, 0x6b6a45, 1.5);
    this.scene = new THREE.Scene().add(world, this.sun, this.sun.target, this.sky);
    this.scene.updateMatrixWorld();

    this.batches = [];
    this.ground = [];
    world.traverse((object) => {
      if (object.isMesh) {
        (object.isInstancedMesh ? this.batches : this.ground).push(object);
        object.castShadow = object.receiveShadow = true;
      }
    });
  }

  // The ground's height, by a ray from above; null where the ray misses.
  heightAt(x, z) {
    const ray = new THREE.Raycaster(new THREE.Vector3(x, 1e4, z), new THREE.Vector3(0, -1, 0));
    return ray.intersectObjects(this.ground)[0]?.point.y ?? null;
  }

  // For a few instances of each batch: how far the origin is above the ground, and the top above the origin.
  measure(eachBatch) {
    return this.batches.flatMap((batch) =>
      Array.from({ length: Math.min(eachBatch, batch.count) }, (_, i) => {
        const matrix = new THREE.Matrix4();
        batch.getMatrixAt(Math.floor((i * batch.count) / Math.min(eachBatch, batch.count)), matrix);
        matrix.premultiply(batch.matrixWorld);
        const { x, y, z } = new THREE.Vector3().setFromMatrixPosition(matrix);
        const top = batch.geometry.boundingBox.clone().applyMatrix4(matrix).max.y;
        return { gap: y - (this.heightAt(x, z) ?? NaN), height: top - y };
      }),
    );
  }

  // `sunward` points at the sun. Shadows fall within `shadowReach` of the target.
  look({ from, at, sunward = [-0.7, 0.6, 0.35], shadowReach = 0 }) {
    this.camera.position.set(...from);
    this.camera.lookAt(...at);
    this.sun.target.position.set(...at);
    this.sun.position
      .set(...sunward)
      .setLength(1000)
      .add(this.sun.target.position);
    this.renderer.shadowMap.enabled = this.sun.castShadow = shadowReach > 0;
    this.sun.shadow.mapSize.set(8192, 8192);
    this.sun.shadow.normalBias = shadowReach / 1500;
    const [low, high] = [-shadowReach, shadowReach];
    Object.assign(this.sun.shadow.camera, { left: low, right: high, bottom: low, top: high, far: 2000 });
  }

  // Returns the number of draw calls.
  draw() {
    this.renderer.render(this.scene, this.camera);
    return this.renderer.info.render.calls;
  }

  // Draws, and returns RGBA bytes from the bottom row up.
  pixels() {
    this.draw();
    const gl = this.renderer.getContext();
    const bytes = new Uint8Array(4 * innerWidth * innerHeight);
    gl.readPixels(0, 0, innerWidth, innerHeight, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return bytes;
  }

  // The share of the picture that instances cover, and their mean colour there.
  instancePixels() {
    this.batches.forEach((batch) => (batch.visible = false));
    const bare = this.pixels();
    this.batches.forEach((batch) => (batch.visible = true));
    const full = this.pixels();
    const sums = [0, 0, 0];
    let count = 0;
    for (let at = 0; at < full.length; at += 4) {
      if ([0, 1, 2, 3].some((channel) => Math.abs(full[at + channel] - bare[at + channel]) > 8)) {
        sums.forEach((_, channel) => (sums[channel] += full[at + channel]));
        count++;
      }
    }
    return { share: (4 * count) / full.length, color: sums.map((sum) => sum / count) };
  }
}
