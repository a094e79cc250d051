// A page on a disk cannot fetch its neighbours, so check.html opens each in a frame and is sent it.
if (location.protocol === "file:" && parent !== window) {
  parent.postMessage(document.documentElement.outerHTML, "*");
}
