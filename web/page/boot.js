// Runs before anything is drawn, in any browser, so its syntax is that of 2015.
// It must not import: relative URLs may not work yet.
{
  const root = document.documentElement;
  // From `/prefix`, a relative URL would leave the prefix. A proxy that strips it hides that from the server.
  if (!root.dataset.code && !location.pathname.endsWith("/")) {
    location.replace(`${location.origin}${location.pathname}/${location.search}${location.hash}`);
  }
  // A tab that is going straight back into its game should not flash an invitation.
  root.classList.toggle("returning", Boolean(Object(history.state).way));
  // This unit is the newest thing that the page needs, in every engine.
  root.classList.toggle("outdated", !("HTMLDialogElement" in window && CSS.supports("height", "1dvh")));
}
