// Draws the built-in models for the manual.
//
//     node tests/export/models_picture.js docs/images/models.png
import { cubes, Folder } from "../cli/program.js";
import { withViewer } from "./browser.js";

const size = { width: 1200, height: 900 };

// Each row has its scale in pixels to the metre, and the line of pixels that it stands on. A figure has the column of
// its middle and may have a yaw. A span has what holds it at each end, and a model about the origin is lifted.
const rows = [
  {
    scale: 24,
    line: 310,
    figures: [
      { name: "pine", column: 95 },
      { name: "oak", column: 300 },
      { name: "wire", column: 810, yaw: 30, holder: "pole", length: 30 },
    ],
  },
  {
    scale: 115,
    line: 550,
    figures: [
      { name: "bush", column: 130 },
      { name: "grass", column: 315 },
      { name: "flower", column: 405 },
      { name: "rock", column: 585 },
      { name: "plank", column: 790, yaw: 30, lift: 0.4 },
      { name: "cable", column: 925, yaw: 30, lift: 0.4 },
      { name: "cube", column: 1085, yaw: 30 },
    ],
  },
  {
    scale: 66,
    line: 850,
    figures: [
      { name: "rail", column: 340, yaw: 30, holder: "post", length: 2.5 },
      { name: "walker", column: 640, yaw: -35 },
      { name: "lamp", column: 850, yaw: 60 },
    ],
  },
];

// Runs in the browser, where a unit is a pixel.
async function draw(rows) {
  const THREE = await import("three");
  const { viewer } = window;
  const tilt = THREE.MathUtils.degToRad(12);
  const middle = new THREE.Vector3(innerWidth / 2, 0, innerHeight / 2 / Math.sin(tilt));

  const stand = (name, place, scale, yaw) => {
    for (const batch of viewer.batches.filter((each) => [each.name, each.parent.name].includes(name))) {
      const mesh = new THREE.Mesh(batch.geometry, batch.material);
      mesh.position.copy(place);
      mesh.rotation.y = yaw;
      mesh.scale.setScalar(scale);
      mesh.material.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, 1, 0))];
      mesh.material.clipShadows = mesh.castShadow = true;
      viewer.scene.add(mesh);
    }
  };
  const label = (name, column, line) => {
    const style = `position: fixed; left: ${column}px; top: ${line + 24}px; translate: -50%`;
    document.body.insertAdjacentHTML("beforeend", `<div style="${style}">${name}</div>`);
  };

  for (const { scale, line, figures } of rows) {
    for (const { name, column, yaw = 0, lift = 0, holder, length } of figures) {
      const turn = THREE.MathUtils.degToRad(yaw);
      const place = new THREE.Vector3(column, lift * scale, line / Math.sin(tilt));
      if (holder) {
        const half = new THREE.Vector3(Math.cos(turn), 0, -Math.sin(turn)).multiplyScalar((length * scale) / 2);
        place.z += half.z;
        stand(holder, place.clone().sub(half), scale, turn);
        stand(holder, place.clone().add(half), scale, turn);
        label(holder, column - half.x, line);
      }
      stand(name, place, scale, turn);
      label(name, column, line);
    }
  }
  viewer.batches.forEach((batch) => (batch.visible = false));

  const floor = new THREE.Mesh(new THREE.PlaneGeometry(1e4, 1e4), new THREE.ShadowMaterial({ opacity: 0.15 }));
  floor.rotateX(-Math.PI / 2).receiveShadow = true;
  viewer.scene.add(floor);
  document.body.style.cssText += "background: #eee9de; color: #55503f; font: 16px sans-serif; overflow: hidden";
  viewer.renderer.setPixelRatio(2);
  viewer.renderer.localClippingEnabled = true;
  viewer.renderer.toneMapping = THREE.NeutralToneMapping;
  viewer.camera = new THREE.OrthographicCamera(-middle.x, middle.x, innerHeight / 2, -innerHeight / 2, 1, 1e4);
  const from = new THREE.Vector3(0, Math.sin(tilt), Math.cos(tilt)).multiplyScalar(5000).add(middle);
  viewer.look({ from, at: middle, sunward: [-0.4, 0.8, 0.55], shadowReach: 2200 });
  viewer.sun.shadow.camera.near = -2000;
  viewer.sun.shadow.camera.far = 4000;
  viewer.sun.shadow.mapSize.set(4096, 4096);
  viewer.draw();
}

const names = rows.flatMap(({ figures }) => figures.flatMap(({ name, holder }) => (holder ? [name, holder] : name)));
const models = names.map((name) => `builtin:${name}`);
const files = { "models.yaml": cubes([0, 0, 20, 20], 1, { models }) };
const folder = new Folder({ after: (remove) => process.on("exit", remove) }, files);
folder.run("strew scatter models.yaml -o models.glb");
await withViewer(folder.path("models.glb"), size, async (page) => {
  await page.evaluate(draw, rows);
  await page.screenshot({ path: process.argv[2], timeout: 0 });
});
