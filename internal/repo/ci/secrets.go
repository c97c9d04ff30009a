package ci

import "slices"

// The variables that hold the secrets of owners itself.
const (
	TokenVariable      = "OWNERS_TOKEN"
	cacheTokenVariable = "OWNERS_REMOTE_CACHE_TOKEN"
	// cacheVariable is the remote cache's address, which may hold a password.
	cacheVariable = "OWNERS_REMOTE_CACHE"
)

// WithoutSecrets filters the variables that the code of a change may see.
func WithoutSecrets(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return name == TokenVariable || name == cacheTokenVariable || name == cacheVariable
	})
}
