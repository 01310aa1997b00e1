package verify

import "github.com/fastjvm/fastjvm/loader/ledger"

// verifyOnce verifies the class, unless an earlier run has done so on the same assumptions.
func (v *verifier) verifyOnce() error {
	identity, book := v.class.Identity, v.class.Loader.Registry.Ledger
	if identity == nil {
		return v.verify()
	}
	if holds, err := v.proofHolds(book.ProofOf(identity.File)); holds || err != nil {
		return err
	}
	v.proof = &ledger.Proof{Lineage: identity.Lineage}
	err := v.verify()
	if err == nil {
		book.Note(identity.File, v.proof)
	}
	return err
}

// proofHolds loads what verifying would, and stops where that would begin to go another way. So the loaders cannot tell the two apart.
func (v *verifier) proofHolds(proof *ledger.Proof) (bool, error) {
	if proof == nil || proof.Lineage != v.class.Lineage() {
		return false, nil
	}
	for _, load := range proof.Loads {
		c, err := v.class.Loader.Load(v.env, load.Name)
		if err != nil || c.Lineage() != load.Lineage {
			return false, err
		}
	}
	return true, nil
}
