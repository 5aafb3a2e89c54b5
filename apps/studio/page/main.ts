// Opens the session, and puts the page together.
import { byId, element } from "./dom.js";
import { messageOf } from "./notify.js";
import { createBanner } from "./panels/banner.js";
import { createLayerList } from "./panels/layer_list.js";
import { createLayerPanel } from "./panels/layer_panel.js";
import { createStatistics } from "./panels/statistics.js";
import { createTopBar } from "./panels/top_bar.js";
import { createVoxelBar } from "./panels/voxel_bar.js";
import { createSelection } from "./selection.js";
import { LiveSession } from "./session.js";
import { createTools } from "./tools/tools.js";
import { createViewport } from "./view/viewport.js";
import { createVoxels } from "./voxels/voxels.js";

async function start(): Promise<void> {
  const session = await LiveSession.open();
  const lock = () => {
    for (const part of document.querySelectorAll<HTMLFieldSetElement>(".editing")) {
      part.disabled = !session.canEdit;
    }
  };
  session.watch(lock);
  const selection = createSelection(session);
  const viewport = createViewport(byId("view"), session);
  const voxels = createVoxels(byId("view"), session, viewport);
  createTopBar(byId("top-bar"), session, viewport, voxels);
  createLayerList(byId("layers"), session, selection, viewport);
  createLayerPanel(byId("layer"), session, selection, viewport, voxels);
  createTools(session, viewport, selection, voxels);
  createVoxelBar(voxels);
  createStatistics(byId("statistics"), viewport);
  createBanner(byId("banner"), session);
  lock();
}

start().catch((error: unknown) => {
  const parts = [element("h2", {}, "The studio cannot start"), element("p", {}, messageOf(error))];
  byId("banner").append(element("div", { class: "card", role: "alert" }, ...parts));
});
