package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"os"
	"path/filepath"
)

func (c *Cache) valuePath(key Key) string { return filepath.Join(c.root, valuesDir, string(key)) }

// seal covers the key too, so that an entry under another's name counts as damaged.
func seal(key Key, encoded []byte) []byte {
	hash := sha256.New()
	hash.Write([]byte(key))
	hash.Write(encoded)
	return hash.Sum(nil)
}

// Get decodes the value stored for key into value, and reports whether there was a sound one.
func (c *Cache) Get(key Key, value any) bool {
	data, err := os.ReadFile(c.valuePath(key))
	if err != nil || len(data) < sha256.Size {
		return false
	}
	sum, encoded := data[:sha256.Size], data[sha256.Size:]
	if !bytes.Equal(sum, seal(key, encoded)) || gob.NewDecoder(bytes.NewReader(encoded)).Decode(value) != nil {
		return false
	}
	markUsed(c.valuePath(key))
	return true
}

// Put stores a value. It does not wait for the disk, since the checksum catches a torn write.
func (c *Cache) Put(key Key, value any) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(value); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Join(c.root, pendingDir), "")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(append(seal(key, encoded.Bytes()), encoded.Bytes()...))
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	c.grown.Store(true)
	return os.Rename(file.Name(), c.valuePath(key))
}
