const pairs = (list: string): [sign: string, command: string][] =>
  list.split(/\s+/).map((pair) => [pair.charAt(0), pair.slice(1)]);

/** The signs that LaTeX has a command for, with `amssymb`. Where a sign has several, the first is the usual one. */
const SIGNS = pairs(
  `αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa λlambda μmu νnu ξxi πpi ϖvarpi
  ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma
  ΥUpsilon ΦPhi ΨPsi ΩOmega ≤leq ≤le ≥geq ≥ge ≠neq ≠ne ⩽leqslant ⩾geqslant ≈approx ∼sim ≃simeq ≅cong ≡equiv ∝propto ≪ll ≫gg
  ≲lesssim ≳gtrsim ≺prec ≻succ ±pm ∓mp ×times ÷div ⋅cdot ∗ast ⋆star ∘circ ∙bullet ⊕oplus ⊗otimes ⊙odot ∩cap ∪cup ∖setminus
  ∧wedge ∧land ∨vee ∨lor ¬neg ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq ∅emptyset ∀forall ∃exists ∞infty ∂partial
  ∇nabla ∑sum ∏prod ∫int ∮oint ∣mid ∥parallel ⊥perp ⊤top ∠angle ′prime ℓell ℏhbar ℵaleph †dagger ⟨langle ⟩rangle ⌊lfloor
  ⌋rfloor ⌈lceil ⌉rceil →rightarrow →to ←leftarrow ↔leftrightarrow ↑uparrow ↓downarrow ⇒Rightarrow ⇐Leftarrow
  ⇔Leftrightarrow ↦mapsto ⟶longrightarrow ⇌rightleftharpoons …ldots …dots ⋯cdots ∴therefore ⊢vdash □square △triangle`,
);

export const SIGN_OF_COMMAND: ReadonlyMap<string, string> = new Map(SIGNS.map(([sign, command]) => [command, sign]));
export const COMMAND_OF_SIGN: ReadonlyMap<string, string> = new Map(SIGNS.toReversed());
