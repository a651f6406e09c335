// Getting a player's attention: a chime, a vibration and the tab's title.

const mute = document.getElementById("mute");
const plainTitle = document.title;
let wasYours = document.querySelector("#now.yours") !== null;
let audio;

mute.checked = localStorage.getItem("muted") === "yes";
mute.addEventListener("change", () => localStorage.setItem("muted", mute.checked ? "yes" : "no"));

function ring() {
  // A browser allows neither before the first touch of the page.
  if (mute.checked || navigator.userActivation?.hasBeenActive === false) return;
  navigator.vibrate?.([120, 60, 120]);
  audio ??= new AudioContext();
  [660, 880].forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.14;
    const tone = new OscillatorNode(audio, { frequency }), fade = new GainNode(audio);
    fade.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  });
}

function noticeTurn() {
  const headline = document.querySelector("#now.yours h2");
  document.title = headline ? `▶ ${headline.textContent} · ${plainTitle}` : plainTitle;
  if (headline && !wasYours) ring();
  wasYours = headline !== null;
}

document.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  if (detail.message.startsWith('<div id="notice"')) ring(); // a nudge
  noticeTurn();
});
noticeTurn();
