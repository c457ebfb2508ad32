package flipzuma;

import java.io.File;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/** Runs the method that the first argument names. The files are described in ../../mod.rs. */
final class Harness {
  private static final long STACK_BYTES = 256L << 20;

  private Harness() {}

  public static void main(String[] arguments) {
    new Thread(null, () -> System.exit(run(arguments[0])), "solution", STACK_BYTES).start();
  }

  private static int run(String name) {
    try {
      serve(name);
      return 0;
    } catch (Throwable thrown) {
      Throwable error = thrown.getCause() == null ? thrown : thrown.getCause();
      System.err.println(error);
      Arrays.stream(error.getStackTrace())
          .filter(frame -> "solution.java".equals(frame.getFileName()))
          .limit(5)
          .forEach(frame -> System.err.println("  at " + frame));
      return 1;
    }
  }

  private static void serve(String name) throws Exception {
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    Method method = find(name);
    Class.forName(method.getDeclaringClass().getName());
    Constructor<?> constructor = null;
    if (!Modifier.isStatic(method.getModifiers())) {
      constructor = method.getDeclaringClass().getDeclaredConstructor();
      constructor.setAccessible(true);
    }
    try (PrintStream answers = new PrintStream(new FileOutputStream("answers", true), true)) {
      answers.println("ready");
      for (String question : Files.readAllLines(Paths.get("questions"))) {
        Object[] words = question.split(" ", -1);
        long started = System.nanoTime();
        Object answer = method.invoke(constructor == null ? null : constructor.newInstance(), words);
        answers.print(System.nanoTime() - started);
        answers.println(" ".concat(text(answer)));
      }
    }
  }

  private static Method find(String name) throws ReflectiveOperationException {
    List<Class<?>> parameters = Collections.nCopies(name.equals("findMinStep") ? 2 : 1, String.class);
    List<String> files = new ArrayList<>(Arrays.asList(new File(".").list()));
    files.removeIf(file -> !file.endsWith(".class"));
    Collections.sort(files);
    if (files.remove("Solution.class")) {
      files.add(0, "Solution.class");
    }
    for (String file : files) {
      Class<?> owner = Class.forName(file.replace(".class", ""), false, Harness.class.getClassLoader());
      for (Method method : owner.getDeclaredMethods()) {
        if (method.getName().equals(name) && Arrays.asList(method.getParameterTypes()).equals(parameters)) {
          method.setAccessible(true);
          return method;
        }
      }
    }
    throw new NoSuchMethodException(name + " with the parameters " + parameters);
  }

  private static String text(Object answer) {
    if (!(answer instanceof Iterable)) {
      return String.valueOf(answer);
    }
    StringJoiner list = new StringJoiner(",", "[", "]");
    for (Object board : (Iterable<?>) answer) {
      list.add('"' + String.valueOf(board).replace('\n', ' ') + '"');
    }
    return list.toString();
  }
}
