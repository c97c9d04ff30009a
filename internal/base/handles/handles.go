// Package handles knows how a CODEOWNERS file may name an owner.
package handles

import "regexp"

const name = `[\pL\pN_][\pL\pN_.-]*`

var (
	email  = regexp.MustCompile(`^[^@\s,#]+@[^@\s,#]+\.[^@\s,#]+$`)
	gitHub = regexp.MustCompile(`^@` + name + `(/` + name + `)?$`)
	gitLab = regexp.MustCompile(`^@@?` + name + `(/` + name + `)*$`)
)

// OnGitHub accepts @user, @org/team and an email address.
func OnGitHub(owner string) bool { return gitHub.MatchString(owner) || email.MatchString(owner) }

// OnGitLab accepts what GitHub does, and also nested groups and @@role.
func OnGitLab(owner string) bool { return gitLab.MatchString(owner) || email.MatchString(owner) }
