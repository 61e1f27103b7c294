// The whole app as one HTML file. The build and the Share dialog both make it here.

/**
 * @param {string} page the source of index.html
 * @param {string} script the text of kfold-lab.js
 * @param {string} [element] markup in place of the site's own element
 */
export function oneFile(page, script, element) {
  return page
    .replace(/ *<link data-trunk[^>]*>\n/, "")
    .replace(/<kfold-lab site><\/kfold-lab>/, (own) => element ?? own)
    .replace(/ src="kfold-lab.js">/, () => `>${script}`);
}
