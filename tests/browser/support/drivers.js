// Three browsers behind one small interface: go to an address, run an expression, close.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { Builder } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { launch } from "./browser.js";
import { onPath } from "./find-browser.js";

async function openChromium() {
  const browser = await launch();
  const page = await browser.newPage();
  return { goto: (url) => page.goto(url), evaluate: (expression) => page.evaluate(expression), close: () => browser.close() };
}

async function openFirefox() {
  const options = new firefox.Options().addArguments("-headless");
  // geckodriver relaxes this, which would let a page from disk pass for the wrong reason.
  options.setPreference("security.fileuri.strict_origin_policy", true);
  const service = new firefox.ServiceBuilder(onPath("geckodriver"));
  return wrap(await new Builder().forBrowser("firefox").setFirefoxOptions(options).setFirefoxService(service).build());
}

async function openWebKit() {
  const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(display.stdout, "data");
  const port = await findFreePort();
  const env = { ...process.env, DISPLAY: `:${String(number).trim()}` };
  const service = new DriverService(onPath("WebKitWebDriver"), { port, args: [`--port=${port}`], env, loopback: true });
  const stop = () => service.kill().then(() => display.kill());
  try {
    const builder = new Builder().usingServer(await service.start()).withCapabilities({ browserName: "MiniBrowser" });
    return wrap(await builder.build(), stop);
  } catch (error) {
    await stop();
    throw error;
  }
}

async function wrap(driver, stop) {
  await driver.manage().setTimeouts({ script: 90_000 });
  return {
    goto: (url) => driver.get(url),
    evaluate: (expression) => driver.executeScript(`return ${expression}`),
    close: () => driver.quit().finally(stop),
  };
}

const lacking = (...programs) => !programs.every(onPath) && `needs ${programs.join(" and ")}`;

export const drivers = [
  { name: "Chromium", open: openChromium, missing: false },
  { name: "Firefox", open: openFirefox, missing: lacking("geckodriver") },
  { name: "WebKit", open: openWebKit, missing: lacking("WebKitWebDriver", "Xvfb") },
];
