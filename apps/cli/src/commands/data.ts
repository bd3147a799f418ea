export function addData(): void {}
