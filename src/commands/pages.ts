// All that only a page needs. It takes long to load, so the command line loads it for a page alone.
export { poolCards } from '../allocate/charts/pool-cards.js';
export { sweepChart } from '../allocate/charts/sweep-chart.js';
export { ideasChart } from '../audit/ideas-chart.js';
export { axisCharts } from '../measure/charts/counts-chart.js';
export { trendCharts } from '../measure/charts/trend-chart.js';
export { page, PAGE_ROWS } from '../output/html/page.js';
