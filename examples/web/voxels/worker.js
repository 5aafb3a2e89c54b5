// Encodes models and bakes scenery for `commitInWorker`.
import "strew/worker";
