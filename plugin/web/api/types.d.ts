// The program's results. `./bootstrap lint` generates schemas.d.ts from plugin/render/schemas.json.

type Schemas = import("./schemas").components["schemas"];

type Account = Schemas["Account"];
type Alias = Schemas["Alias"];
type Card = Schemas["Card"];
type Category = Schemas["Category"];
type Cause = Schemas["Cause"];
type Choice = Schemas["Choice"];
type Choices = Schemas["Choices"];
type FoundName = Schemas["FoundName"];
type GameRecord = Schemas["GameRecord"];
type GameRow = Schemas["GameRow"];
type Imported = Schemas["Imported"];
type Memory = Schemas["Memory"];
type OnlyMove = Schemas["OnlyMove"];
type OpeningLine = Schemas["OpeningLine"];
type OpeningPath = Schemas["OpeningPath"];
type Openings = Schemas["Openings"];
type Period = Schemas["Period"];
type PlanItem = Schemas["PlanItem"];
type Player = Schemas["Player"];
type Profile = Schemas["Profile"];
type RatedPuzzle = Schemas["RatedPuzzle"];
type Score = Schemas["Score"];
type Side = Schemas["Side"];
type Standing = Schemas["Standing"];
type State = Schemas["State"];
type Survey = Schemas["Survey"];
type Tally = Schemas["Tally"];
type Verdict = Schemas["Position"];
