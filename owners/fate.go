package owners

import (
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/base/textfile"
)

// Move is the departure of a file from a path.
type Move struct {
	From string
	// To is where the file is now, or empty if it is gone.
	To string
	// Commit is the one in which the file left From, or empty if that is not yet committed.
	Commit string
	// Unknown is set if the history lacks what would tell a move from a deletion.
	Unknown bool
	// Via is the last path of a file that moved and was then deleted, in the commit DeletedIn or, if that
	// is empty, in the work tree.
	Via, DeletedIn string
	// Boilerplate is set if the file is empty or has an exact copy, so that its content does not identify it.
	Boilerplate bool
}

func (m Move) latestCommit() string {
	if m.Via != "" {
		return m.DeletedIn
	}
	return m.Commit
}

// History is what became of the files that are no longer there.
type History struct {
	// Moves are in the order in which they happened.
	Moves []Move
	// Partial is set if older history is missing, so that a path with no move may have existed.
	Partial bool
	// Before returns the ownership file as it was just before a commit. It may be nil.
	Before func(commit string) []byte
}

// Tracer finds the history of the paths that are wanted. It may ask about a folder, with a final
// slash, to learn whether any path in it can be wanted.
type Tracer func(wanted func(path string) bool) (History, error)

// fate is what became of the files of one stale entry.
type fate struct {
	entry *entry
	moves []Move
	// partial is set if the lack of moves proves nothing.
	partial bool
}

// fates traces the literal entries among stale.
func (f *File) fates(stale []*entry, trace Tracer) (map[*entry]*fate, error) {
	literal := slices.DeleteFunc(slices.Clone(stale), func(e *entry) bool { return e.pattern.wild })
	if trace == nil || len(literal) == 0 {
		return nil, nil
	}
	m := newMatcher(literal)
	above, anyDepth := map[string]bool{}, false
	for _, e := range literal {
		anyDepth = anyDepth || e.pattern.glob != ""
		for folder := range paths.Above(e.path) {
			above[folder] = true
		}
	}
	history, err := trace(func(name string) bool {
		return strings.HasSuffix(name, "/") && (anyDepth || above[name]) || len(m.matching(nil, name)) > 0
	})
	if err != nil {
		return nil, err
	}
	fates := map[*entry]*fate{}
	for _, e := range literal {
		fates[e] = &fate{entry: e, partial: history.Partial}
	}
	for _, move := range history.Moves {
		for _, e := range m.matching(nil, move.From) {
			fates[e].moves = append(fates[e].moves, move)
		}
	}
	if history.Before != nil {
		forgetEarlyLeavers(fates, history.Before)
	}
	for _, went := range fates {
		went.forgetBoilerplate()
	}
	return fates, nil
}

// forgetBoilerplate takes a folder for deleted if all that is left of it is boilerplate, which any new
// folder may have too.
func (w *fate) forgetBoilerplate() {
	if len(w.moves) == 0 {
		return
	}
	last, deleted := w.last().Commit, false
	for _, move := range w.moves {
		if move.Commit == last && (move.To != "" && !move.Boilerplate || move.Via != "") {
			return
		}
		deleted = deleted || move.Commit == last && move.To == ""
	}
	for i := range w.moves {
		if deleted && w.moves[i].Commit == last {
			w.moves[i].To = ""
		}
	}
}

// forgetEarlyLeavers drops the files that left a folder before the ownership file named it. They
// were never the team's.
func forgetEarlyLeavers(fates map[*entry]*fate, before func(commit string) []byte) {
	texts := map[string]string{}
	for e, went := range fates {
		if len(went.moves) == 0 {
			continue
		}
		last := went.last().Commit
		went.moves = slices.DeleteFunc(went.moves, func(m Move) bool {
			if m.Commit == last {
				return false
			}
			if _, read := texts[m.Commit]; !read {
				texts[m.Commit] = textfile.Text(before(m.Commit))
			}
			text := texts[m.Commit]
			return !strings.Contains(text, e.written) && !strings.Contains(text, e.path)
		})
	}
}

func (w *fate) last() Move { return w.moves[len(w.moves)-1] }

func (w *fate) survivors() []Move {
	return slices.DeleteFunc(slices.Clone(w.moves), func(m Move) bool { return m.To == "" })
}

func (w *fate) unknown() bool {
	return len(w.moves) == 0 && w.partial || slices.ContainsFunc(w.moves, func(m Move) bool { return m.Unknown })
}

// newFolder finds the one folder under which the files that left last keep their relative paths.
func (w *fate) newFolder() (string, bool) {
	survivors := w.survivors()
	folder := ""
	for _, move := range survivors {
		if move.Commit != survivors[len(survivors)-1].Commit {
			continue
		}
		old, _ := w.entry.pattern.match(move.From)
		to, keepsPath := strings.CutSuffix(move.To, move.From[len(old):])
		if old == move.From || !keepsPath || folder != "" && to != folder {
			return "", false
		}
		folder = to
	}
	return folder, folder != ""
}

// when names the commit responsible.
func (w *fate) when() string {
	move := w.last()
	if survivors := w.survivors(); len(survivors) > 0 {
		move = survivors[len(survivors)-1]
	}
	if move.latestCommit() == "" {
		return "in the work tree"
	}
	return fmt.Sprintf("in %.9s", move.latestCommit())
}

func (w *fate) describe() string {
	survivors := w.survivors()
	if folder, ok := w.newFolder(); ok {
		return fmt.Sprintf("moved to %s/ %s", folder, w.when())
	}
	switch {
	case len(survivors) > 1:
		return fmt.Sprintf("%d files moved %s, such as to %s", len(survivors), w.when(), survivors[0].To)
	case len(survivors) == 1:
		return fmt.Sprintf("moved to %s %s", survivors[0].To, w.when())
	case w.unknown():
		return "moved or deleted " + w.when()
	}
	if via := w.last().Via; via != "" {
		return fmt.Sprintf("deleted %s, after a move to %s", w.when(), via)
	}
	return "deleted " + w.when()
}
