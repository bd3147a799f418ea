// The package's export map hides its own declarations.
declare module "cephes" {
  export const compiled: Promise<void>;
  export function ndtri(probability: number): number;
  export function lgam(x: number): number;
  export function psi(x: number): number;
  export function incbi(a: number, b: number, probability: number): number;
  export function igam(shape: number, x: number): number;
  export function igamc(shape: number, x: number): number;
}
