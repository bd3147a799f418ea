/** Among several assets, the remedy for a split names its asset before the date. */
export function withAssetInRemedy<Fault extends { readonly remedy: string }>(fault: Fault, asset: string): Fault {
  return { ...fault, remedy: fault.remedy.replace(/(?<=`splits` )(?=\d)/, () => `${asset}:`) };
}
