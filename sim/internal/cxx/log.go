package cxx

import (
	"context"
	"slices"
	"sync"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/model"
)

// Log records the commands of [Run]. It is safe for concurrent use.
type Log struct {
	mu       sync.Mutex
	commands []model.CommandLine
}

type logKey struct{}

// WithLog returns a context under which Run writes to the log.
func WithLog(ctx context.Context, log *Log) context.Context {
	return context.WithValue(ctx, logKey{}, log)
}

func record(ctx context.Context, command model.CommandLine) {
	if log, ok := ctx.Value(logKey{}).(*Log); ok && !slices.Contains(command.Args, "-E") && outputOf(command.Args) != "" {
		log.mu.Lock()
		defer log.mu.Unlock()
		log.commands = append(log.commands, command)
	}
}

// outputOf returns the file after -o, or "".
func outputOf(args []string) string {
	if i := slices.Index(args, "-o") + 1; i > 0 && i < len(args) {
		return args[i]
	}
	return ""
}

// In lists the commands that made a file in a folder or below it, oldest first.
func (l *Log) In(dir string) []model.CommandLine {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(l.commands), func(c model.CommandLine) bool { return !paths.Within(c.Dir, dir) })
}

// Making keeps the commands that lead to a file.
func Making(file string, commands []model.CommandLine) []model.CommandLine {
	var needed []model.CommandLine
	wanted := []string{file}
	for _, c := range slices.Backward(commands) {
		if slices.Contains(wanted, outputOf(c.Args)) {
			needed, wanted = slices.Insert(needed, 0, c), append(wanted, c.Args...)
		}
	}
	return needed
}
