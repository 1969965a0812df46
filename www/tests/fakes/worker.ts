import "../../src/app/worker";

export default class extends EventTarget {
  terminate() {}
}
