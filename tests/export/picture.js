// Draws the picture in the manual, from the example forest:
//
//     build/strew scatter examples/forest.yaml -o build/forest.glb --ground
//     node tests/export/picture.js build/forest.glb docs/images/forest.jpg
import { withViewer } from "./browser.js";

const [glbPath, picturePath] = process.argv.slice(2);
const view = JSON.parse(process.env.VIEW);

await withViewer(glbPath, { width: 1800, height: 860 }, async (page) => {
  await page.evaluate(async (view) => {
    const { Fog, NeutralToneMapping } = await import("three");
    const { viewer } = window;
    document.body.style.background = "linear-gradient(#7fb2e0, #e9eee8 32%)";
    viewer.scene.fog = new Fog(0xe0e9e8, 110, 900);
    viewer.renderer.toneMapping = NeutralToneMapping;
    viewer.renderer.toneMappingExposure = 1.15;
    viewer.look(view);
    viewer.draw();
  }, view);
  await page.screenshot({ path: picturePath, quality: 88, timeout: 0 });
});
