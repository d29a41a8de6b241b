// @ts-check

import { startSearchPage } from "./search/search-page.js";

startSearchPage();
