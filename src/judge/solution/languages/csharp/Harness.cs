// Runs the method that the first argument names. The files are described in ../../mod.rs.
using System.Diagnostics;
using System.Reflection;
using System.Text.Json;

namespace Flipzuma;

internal static class Harness
{
    private const int StackBytes = 256 << 20;
    private const BindingFlags AnyMethod =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    private static void Main(string[] arguments)
    {
        var thread = new Thread(() => Environment.Exit(TryToServe(arguments[0])), StackBytes);
        thread.Start();
        thread.Join();
    }

    private static int TryToServe(string name)
    {
        try
        {
            Serve(Find(name));
            return 0;
        }
        catch (Exception error)
        {
            var lines = (error.InnerException ?? error).ToString().Split('\n');
            var own = lines.Where((line, number) => number == 0 || line.Contains("solution.cs"));
            Console.Error.Write(string.Join('\n', own.Take(6)));
            return 1;
        }
    }

    private static MethodInfo Find(string name)
    {
        var parameters = Enumerable.Repeat(typeof(string), name == "FindMinStep" ? 2 : 1).ToArray();
        var owners = typeof(Harness).Assembly.GetTypes().OrderBy(owner => owner.Name != "Solution");
        return owners.Select(owner => owner.GetMethod(name, AnyMethod, parameters)).FirstOrDefault(it => it != null)
            ?? throw new MissingMethodException($"no class has a method {name} that takes strings");
    }

    private static void Serve(MethodInfo method)
    {
        using var file = new FileStream("answers", FileMode.Append, FileAccess.Write, FileShare.ReadWrite);
        using var answers = new StreamWriter(file) { AutoFlush = true };
        answers.WriteLine("ready");
        foreach (var question in File.ReadAllLines("questions"))
        {
            var clock = Stopwatch.StartNew();
            var owner = method.IsStatic ? null : Activator.CreateInstance(method.DeclaringType, true);
            var answer = method.Invoke(owner, question.Split(' ').ToArray<object>());
            var nanoseconds = clock.Elapsed.Ticks * 100;
            answers.WriteLine($"{nanoseconds} {JsonSerializer.Serialize(answer).Replace("\\u002B", "+")}");
        }
    }
}
