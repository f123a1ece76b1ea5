// The only code that calls HiGHS.
import type { Highs, Model, ModelData } from 'highs';
import type { Program } from './program.js';

export interface Relaxed {
  readonly values: Float64Array;
  readonly duals: Float64Array;
  readonly objective: number;
}

export interface MilpRequest {
  /** The search may stop once no solution can be better by this much. */
  readonly resolution: number;
  /** The base allocation is a solution, and the search starts from it. */
  readonly startAtBase: boolean;
  /** Only solutions below this are of interest. */
  readonly cutoff: number;
  /** A limit in nodes, not seconds, so that the answer does not depend on the machine. */
  readonly maxNodes: number | null;
  readonly onSolution: (values: Float64Array) => void;
}

export interface Engine {
  /** Solves with fractions allowed. null where there is no solution. */
  lp(program: Program): Relaxed | null;
  /** Returns the proven lower bound, or null where there is no finite one. */
  milp(program: Program, request: MilpRequest): number | null;
}

// Presolve is off because it has called a feasible model infeasible, and overruns any time limit.
const OPTIONS = { output_flag: false, presolve: 'off' } as const;

// These programs come pruned and start near their optimum. On them, HiGHS's heuristics and most of
// its cuts cost several times what they save.
const PLAIN_BRANCHING = {
  mip_heuristic_run_feasibility_jump: false,
  mip_heuristic_run_rens: false,
  mip_heuristic_run_rins: false,
  mip_heuristic_run_root_reduced_cost: false,
  mip_detect_symmetry: false,
  mip_pscost_minreliable: 0,
  mip_pool_soft_limit: 1,
  mip_allow_cut_separation_at_nodes: false,
} as const;

export async function loadEngine(): Promise<Engine> {
  const { default: load } = (await import('highs')) as unknown as { default: () => Promise<Highs> };
  const highs = await load();
  const { modelStatus, callbackType } = highs.constants;

  const lp: Engine['lp'] = (program) =>
    highs.withModel(modelData(program, false), (model) => {
      model.options.set(OPTIONS);
      if (model.run().modelStatus !== modelStatus.optimal) return null;
      const { colValue, rowDual } = model.getSolution();
      return { values: colValue, duals: rowDual, objective: model.getObjectiveValue() };
    });

  const milp: Engine['milp'] = (program, request) =>
    highs.withModel(modelData(program, true), (model) => {
      configure(model, request);
      if (request.startAtBase) model.setSolution({ colValue: new Float64Array(program.columns.length) });
      const result = model.run({
        [callbackType.mipImprovingSolution]: ({ data }) =>
          void (data.mip_solution && request.onSolution(data.mip_solution)),
      });
      if (result.modelStatus !== modelStatus.optimal) return null;
      request.onSolution(model.getSolution().colValue);
      const bound = Number(model.info.get('mip_dual_bound'));
      return Number.isFinite(bound) ? bound : null;
    });

  return { lp, milp };
}

function configure(model: Model, { resolution, startAtBase, cutoff, maxNodes }: MilpRequest): void {
  model.options.set({
    ...OPTIONS,
    mip_rel_gap: 0,
    mip_abs_gap: resolution,
    ...PLAIN_BRANCHING,
    ...(!startAtBase && { objective_bound: cutoff }),
    ...(maxNodes !== null && { mip_max_nodes: maxNodes }),
  });
}

function modelData({ columns, rows, switches }: Program, whole: boolean): ModelData {
  const starts = new Int32Array(columns.length + 1);
  columns.forEach((column, index) => (starts[index + 1] = starts[index]! + column.rows.length));
  const size = { numCols: columns.length, numRows: rows.length };
  return {
    ...size,
    colCost: columns.map((column) => column.cost),
    colLower: columns.map((column) => column.lower),
    colUpper: columns.map((column) => column.upper),
    rowLower: rows.map((row) => row.lower),
    rowUpper: rows.map((row) => row.upper),
    matrix: {
      ...size,
      format: 'csc',
      starts,
      indices: columns.flatMap((column) => column.rows),
      values: columns.flatMap((column) => column.values),
    },
    ...(whole && { integrality: new Int32Array(columns.length).fill(1, 0, switches) }),
  };
}
