public class Solution {
    private readonly Dictionary<string, bool> known = new();

    public bool CanWin(string row) {
        if (known.TryGetValue(row, out var wins)) return wins;
        var pairs = Enumerable.Range(0, row.Length).Where(at => row[at..].StartsWith("++"));
        return known[row] = pairs.Any(at => !CanWin($"{row[..at]}--{row[(at + 2)..]}"));
    }
}
