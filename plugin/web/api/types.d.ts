// The program's results. `./bootstrap lint` generates schemas.d.ts from plugin/render/schemas.json.

type Schemas = import("./schemas").components["schemas"];

type Account = Schemas["Account"];
type Alias = Schemas["Alias"];
type Assignment = Schemas["Assignment"];
type Branch = Schemas["Branch"];
type Branches = Schemas["Branches"];
type Card = Schemas["Card"];
type Category = Schemas["Category"];
type Cause = Schemas["Cause"];
type Choices = Schemas["Choices"];
type Colour = Schemas["Colour"];
type Exercise = Schemas["Exercise"];
type FoundName = Schemas["FoundName"];
type GameRecord = Schemas["GameRecord"];
type GameRow = Schemas["GameRow"];
type Homework = Schemas["Homework"];
type Imported = Schemas["Imported"];
type LiveLines = Schemas["LiveLines"];
type LogEntry = Schemas["LogEntry"];
type Looks = Schemas["Looks"];
type Memory = Schemas["Memory"];
type OnlyMove = Schemas["OnlyMove"];
type OpeningLine = Schemas["OpeningLine"];
type OpeningPath = Schemas["OpeningPath"];
type Openings = Schemas["Openings"];
type Period = Schemas["Period"];
type PlanItem = Schemas["PlanItem"];
type Play = Schemas["Play"];
type PlayedMove = Schemas["PlayedMove"];
type Player = Schemas["Player"];
type Profile = Schemas["Profile"];
type RatedPuzzle = Schemas["RatedPuzzle"];
type Score = Schemas["Score"];
type Sheet = Schemas["Sheet"];
type Side = Schemas["Side"];
type Standing = Schemas["Standing"];
type State = Schemas["State"];
type Step = Schemas["Step"];
type Survey = Schemas["Survey"];
type Tally = Schemas["Tally"];
type Theme = Schemas["Theme"];
type Trap = Schemas["Trap"];
type Variation = Schemas["Variation"];
type Verdict = Schemas["Position"];

/** A report keeps only these keys of a move, and only where they have a value. */
type ShownKey =
  | "eval"
  | "best"
  | "best_san"
  | "judgement"
  | "only_move"
  | "missed"
  | "p_overlook"
  | "curve"
  | "likeliest"
  | "note"
  | "sign"
  | "key"
  | "book"
  | "clock"
  | "seconds"
  | "usual_seconds"
  | "shown";
type ReviewedMove = Schemas["NotedStep"] & Partial<Pick<Schemas["Move"], ShownKey>>;
type Review = Omit<Schemas["Review"], "moves"> & { moves: ReviewedMove[] };

declare module "*.svg" {
  const text: string;
  export default text;
}
