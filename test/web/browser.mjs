import { execFileSync } from "node:child_process";
import { chromium, firefox } from "playwright-core";

const onPath = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

/** The system's Chromium, or the one that CHROMIUM names. Playwright turns its background networking off. */
export function launchChromium(options) {
  return chromium.launch({
    ...options,
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    // Back must behave as it does for users.
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
  });
}

/** The system's Firefox, or the one that FIREFOX names. The tests use no host name, so it may look none up. */
export function launchFirefox(options) {
  return firefox.launch({
    ...options,
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    firefoxUserPrefs: {
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.proxy.type": 0,
      "network.captive-portal-service.enabled": false,
      "dom.push.connection.enabled": false,
      "browser.region.network.url": "",
      "toolkit.telemetry.enabled": false,
      "app.normandy.enabled": false,
      "app.update.auto": false,
    },
  });
}
