// What we use of the library, which brings no types.
declare module "cm-chessboard/src/Chessboard.js" {
  export interface InputEvent {
    type: string;
    squareFrom: string;
    squareTo: string;
  }
  export class Chessboard {
    constructor(element: HTMLElement, options: object);
    view: { svg: SVGElement };
    setPosition(fen: string, animated: boolean): Promise<void>;
    enableMoveInput(handler: (event: InputEvent) => boolean): void;
    cancelMoveInput(): void;
    destroy(): void;
  }
}
