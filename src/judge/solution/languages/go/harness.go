// Runs flipzumaSolve, which is added to the solution. The files are described in ../../mod.rs.
package main

// The solution shares this package, and may use the usual names for its own things.
import (
	flipzumaJSON "encoding/json"
	flipzumaFmt "fmt"
	flipzumaOS "os"
	flipzumaDebug "runtime/debug"
	flipzumaStrings "strings"
	flipzumaTime "time"
)

func main() {
	defer flipzumaReportPanic()
	questions, err := flipzumaOS.ReadFile("questions")
	flipzumaCheck(err)
	answers, err := flipzumaOS.OpenFile("answers", flipzumaOS.O_WRONLY|flipzumaOS.O_APPEND, 0)
	flipzumaCheck(err)
	flipzumaFmt.Fprintln(answers, "ready")
	lines := flipzumaStrings.Split(string(questions), "\n")
	for _, question := range lines[:len(lines)-1] {
		started := flipzumaTime.Now()
		answer := flipzumaSolve(flipzumaStrings.Split(question, " "))
		elapsed := flipzumaTime.Since(started)
		// A nil slice is Go's usual empty list.
		if boards, isList := answer.([]string); isList && boards == nil {
			answer = []string{}
		}
		text, err := flipzumaJSON.Marshal(answer)
		flipzumaCheck(err)
		flipzumaFmt.Fprintln(answers, elapsed.Nanoseconds(), string(text))
	}
}

func flipzumaCheck(err error) {
	if err != nil {
		panic(err)
	}
}

// A whole trace would push the cause out of the judge's sight.
func flipzumaReportPanic() {
	cause := recover()
	if cause == nil {
		return
	}
	flipzumaFmt.Fprintln(flipzumaOS.Stderr, "panic:", cause)
	shown := 0
	for _, line := range flipzumaStrings.Split(string(flipzumaDebug.Stack()), "\n") {
		if at := flipzumaStrings.Index(line, "solution.go:"); at >= 0 && shown < 5 {
			flipzumaFmt.Fprintln(flipzumaOS.Stderr, "  at", flipzumaStrings.Fields(line[at:])[0])
			shown++
		}
	}
	flipzumaOS.Exit(1)
}
