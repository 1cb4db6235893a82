// Sounds and speech. Browsers allow neither before a gesture, and a locked phone suspends them again.

/** @import { SoundCue } from "../channel.js" */
import { inputMethod, onSettingsChange, settings } from "../shell/settings.js";
import { language } from "../shell/site.js";

const NAMES = document.documentElement.dataset.sounds?.split(" ") ?? [];

/** A sound that has taken this long to load would no longer belong to its event. */
const TOO_LATE_MS = 1_000;

/** What a synthesiser's rate of 1 is taken to be. */
const USUAL_WORDS_A_MINUTE = 180;

/** @type {AudioContext | undefined} */
let context;
/** @type {Map<string, Promise<AudioBuffer | undefined>>} */
const loaded = new Map();
let isWanted = false;
let hasSpokenInGesture = false;

/** @param {Event} [gesture] */
function wake(gesture) {
  // iOS ignores all speech until some has been asked for inside a gesture.
  if (gesture && settings.speak && !hasSpokenInGesture) {
    hasSpokenInGesture = true;
    speak("");
  }
  // Its silent switch mutes every other kind of sound, and a player by ear needs these.
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession && gesture) {
    const isPointing = inputMethod === "pointer" || inputMethod === "finger";
    audioSession.type = settings.speak || !isPointing ? "playback" : "auto";
  }
  if (settings.sound && "AudioContext" in window) {
    context ??= new AudioContext();
    context.resume().catch(() => {});
  }
}

/** One after another, so that they never hold up anything else on a slow link. */
export async function loadSounds() {
  isWanted = true;
  for (const name of settings.sound ? NAMES : []) {
    await load(name);
  }
}

/** @param {string} name */
function load(name) {
  const sound = loaded.get(name) ?? fetchSound(name);
  loaded.set(name, sound);
  return sound;
}

/** @param {string} name */
async function fetchSound(name) {
  try {
    const response = await fetch(new URL(`../sounds/${name}.wav`, import.meta.url), { priority: "low" });
    // An offline context needs no gesture.
    return await new OfflineAudioContext(1, 1, 44_100).decodeAudioData(await response.arrayBuffer());
  } catch {
    loaded.delete(name);
    return undefined;
  }
}

/** @param {SoundCue} order */
export async function playSound({ name, pan, afterMs }) {
  const askedAt = performance.now();
  const buffer = settings.sound ? await load(name) : undefined;
  if (!buffer || context?.state !== "running" || performance.now() - askedAt > TOO_LATE_MS) {
    return;
  }
  // Squared, so that equal steps of the setting sound about equal.
  const level = new GainNode(context, { gain: (settings.volume / 100) ** 2 });
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(new StereoPannerNode(context, { pan })).connect(level).connect(context.destination);
  source.start(context.currentTime + afterMs / 1000);
}

/** @param {string} text */
export function speak(text) {
  if (settings.speak && "speechSynthesis" in window) {
    const utterance = new SpeechSynthesisUtterance(text);
    utterance.lang = language;
    utterance.rate = settings.speechRate / USUAL_WORDS_A_MINUTE;
    speechSynthesis.speak(utterance);
  }
}

export function hush() {
  if (settings.speak && "speechSynthesis" in window) {
    speechSynthesis.cancel();
  }
}

addEventListener("click", wake, { capture: true });
addEventListener("keydown", wake, { capture: true });
// Turning speech on is a gesture too.
addEventListener("change", wake);
addEventListener("pointerdown", hush);
onSettingsChange(() => isWanted && loadSounds());
// The press that entered the game may have come before this module did.
if (navigator.userActivation?.hasBeenActive) {
  wake();
}
