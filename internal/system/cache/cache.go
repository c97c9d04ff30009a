// Package cache keeps results and build products by the hash of what they were made from.
//
// Several runs may share one folder. An entry appears by a rename, so a run that is killed leaves
// none half-written, and it carries a checksum, so a damaged one is a miss. Machines share
// values, but not folders, through a server.
package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"
)

// Key identifies an entry.
type Key string

// NewKey hashes everything that an entry depends on.
func NewKey(parts ...string) Key {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write(binary.LittleEndian.AppendUint64(nil, uint64(len(part))))
		hash.Write([]byte(part))
	}
	return Key(hex.EncodeToString(hash.Sum(nil)))
}

// The cache's subfolders. Trimming touches nothing else, whatever folder the user names.
const (
	valuesDir  = "values"
	foldersDir = "folders"
	pendingDir = "pending"
)

// Cache is a folder of entries. It is safe for concurrent use.
type Cache struct {
	root string
	// inUse maps the key of each folder that this run has checked or built to its [heldFolder].
	inUse sync.Map
	grown atomic.Bool
	// remote and machine are set by [Cache.Share].
	remote  *remote
	machine Key
}

// Open creates the cache's folder if need be.
func Open(root string) (*Cache, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	for _, dir := range []string{valuesDir, foldersDir, pendingDir} {
		if err := os.MkdirAll(filepath.Join(root, dir), 0o750); err != nil {
			return nil, fmt.Errorf("cannot create the cache (set OWNERS_CACHE to a writable folder): %w", err)
		}
	}
	return &Cache{root: root}, nil
}

// FoldersDir holds every folder that [Cache.Folder] returns, and no stored value.
func (c *Cache) FoldersDir() string { return filepath.Join(c.root, foldersDir) }

// DefaultDir is $OWNERS_CACHE, or else a folder in the user's cache.
func DefaultDir() string {
	if dir := os.Getenv("OWNERS_CACHE"); dir != "" {
		return dir
	}
	if dir, err := os.UserCacheDir(); err == nil {
		return filepath.Join(dir, "owners")
	}
	return filepath.Join(os.TempDir(), fmt.Sprintf("owners-cache-%d", os.Getuid()))
}

// markUsed moves an entry to the back of the queue for trimming. If that fails, it merely goes sooner.
func markUsed(path string) {
	now := time.Now()
	_ = os.Chtimes(path, now, now)
}
