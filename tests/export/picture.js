// Draws the picture in the manual, from the example forest:
//
//     build/strew scatter examples/forest.yaml -o build/forest.glb --ground
//     node tests/export/picture.js build/forest.glb docs/images/forest.jpg
import { withViewer } from "./browser.js";

const [glbPath, picturePath] = process.argv.slice(2);

await withViewer(glbPath, { width: 1800, height: 860 }, async (page) => {
  await page.evaluate(async () => {
    const { Fog, NeutralToneMapping } = await import("three");
    const { viewer } = window;
    document.body.style.background = "linear-gradient(#7fb2e0, #e9eee8 32%)";
    viewer.scene.fog = new Fog(0xe0e9e8, 120, 1000);
    viewer.renderer.toneMapping = NeutralToneMapping;
    viewer.renderer.toneMappingExposure = 1.15;
    viewer.look({ from: [352, 80, 582], at: [292, 41, 380], sunward: [-0.72, 0.55, 0.35], shadowReach: 420 });
    viewer.draw();
  });
  await page.screenshot({ path: picturePath, quality: 88, timeout: 0 });
});
