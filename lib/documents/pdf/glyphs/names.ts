const pairs = (list: string): [string, string][] =>
  list.split(/\s+/).map((pair) => [pair.slice(0, -1), pair.slice(-1)]);

/** Adobe's and TeX's names for the signs on which a finding can turn, and the numbers that Linotype's Pi fonts give them. */
const NAMED = new Map([
  ...pairs(`minus− plus+ plusminus± minusplus∓ multiply× divide÷ equal= notequal≠ less< greater> lessequal≤
    greaterequal≥ approxequal≈ similar∼ equivalence≡ degree° openbullet◦ minute′ prime′ second″ periodcentered·
    dotmath⋅ bullet• asteriskmath∗ percent% perthousand‰ infinity∞ element∈ radical√ arrowright→ arrowleft←
    arrowboth↔ endash– emdash— parenleft( parenright)`),
  ...pairs(`alphaα betaβ gammaγ deltaδ epsilonε zetaζ etaη thetaθ iotaι kappaκ lambdaλ muμ nuν xiξ piπ rhoρ sigmaσ
    tauτ upsilonυ phiφ chiχ psiψ omegaω GammaΓ DeltaΔ ThetaΘ LambdaΛ PiΠ SigmaΣ PhiΦ PsiΨ OmegaΩ`),
  ...pairs(`H11001+ H11002− H11003× H11005= H11006± H11009∞ H11011∼ H11021< H11022> H11032′ H11034° H11349≤ H11350≥
    H9251α H9252β H9262μ`),
]);

/** What a glyph's name says it is: `minus`, `uni2212`, `f_f_l` and `fi.alt` all tell, and `g23` does not. */
export function charactersNamed(name = ''): string | undefined {
  const [stem = ''] = name.split('.');
  if (/^(ff?[ilt]|ff|[A-Za-z](_[A-Za-z])+)$/.test(stem)) return stem.replaceAll('_', '');
  const codes = /^uni((?:[\dA-F]{4})+)$/.exec(stem)?.[1]?.match(/.{4}/g);
  const coded = codes && String.fromCharCode(...codes.map((code) => Number.parseInt(code, 16)));
  return coded && !/[\p{C}\s]/u.test(coded)
    ? coded.replace(/[ﬀ-ﬆ]/, (ligature) => ligature.normalize('NFKC'))
    : NAMED.get(stem);
}
