// Runs a learner's Java classes, which lie in the folder given as the argument.
// judge/program.py describes the replies.
import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

public class CaromRunner {
    static final Map<String, byte[]> classes = new TreeMap<>();
    static PrintStream replies;

    /** As on the contest site, no call sees what another left in static fields. */
    static class FreshLoader extends ClassLoader {
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null)
                throw new ClassNotFoundException(name);
            return defineClass(name, code, 0, code.length);
        }
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        replies = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
        PrintStream nowhere = new PrintStream(new OutputStream() {
            @Override
            public void write(int ignored) {}
            @Override
            public void write(byte[] ignored, int from, int count) {}
        });
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(nowhere);
        System.setErr(nowhere);
        read(new File(arguments[0]), "");
        String owner = findOwner();
        reply(owner == null ? "no-solution" : "ready", "");
        for (String request; owner != null && (request = requests.readLine()) != null;) {
            try {
                reply("answer", answer(owner, request.split(" ")));
            } catch (Throwable error) {
                while (isWrapper(error)) error = error.getCause();
                reply(error instanceof OutOfMemoryError ? "memory" : "crash", describe(error));
            }
        }
        Runtime.getRuntime().halt(0);
    }

    static void read(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix + file.getName();
            if (file.isDirectory())
                read(file, name + ".");
            else
                classes.put(name.replaceAll("\\.class$", ""), Files.readAllBytes(file.toPath()));
        }
    }

    /** The class with a fitting `solution`: `Solution` itself, if that is one. */
    static String findOwner() throws Exception {
        String owner = null;
        FreshLoader loader = new FreshLoader();
        for (String name : classes.keySet()) {
            Class<?> type = loader.loadClass(name);
            boolean fits =
                solutionOf(type, String[].class) != null || solutionOf(type, int[][].class) != null;
            if (fits && (owner == null || type.getSimpleName().equals("Solution")))
                owner = name;
        }
        return owner;
    }

    static Method solutionOf(Class<?> type, Class<?> parameter) {
        try {
            Method method = type.getDeclaredMethod("solution", parameter);
            method.setAccessible(true);
            return Modifier.isAbstract(method.getModifiers()) ? null : method;
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }

    static String answer(String owner, String[] request) throws Exception {
        String[] rows = Arrays.copyOfRange(request, 1, request.length);
        int[][] matrix = new int[rows.length][rows[0].length()];
        for (int row = 0; row < rows.length; row++) {
            for (int col = 0; col < rows[0].length(); col++)
                matrix[row][col] = rows[row].charAt(col) - '0';
        }
        Object board = request[0].equals("slide") ? rows : matrix;
        Class<?> type = new FreshLoader().loadClass(owner);
        Method solution = solutionOf(type, board.getClass());
        if (solution == null) {
            reply("no-solution", "");
            Runtime.getRuntime().halt(0);
        }
        Object instance = Modifier.isStatic(solution.getModifiers()) ? null : instanceOf(type);
        return String.valueOf(solution.invoke(instance, board));
    }

    static Object instanceOf(Class<?> type) throws Exception {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getEnclosingClass();
        Constructor<?> maker =
            outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        maker.setAccessible(true);
        return outer == null ? maker.newInstance() : maker.newInstance(instanceOf(outer));
    }

    static boolean isWrapper(Throwable error) {
        return error instanceof InvocationTargetException
            || error instanceof ExceptionInInitializerError;
    }

    /** The learner's innermost line, or 0, and the error. */
    static String describe(Throwable error) {
        String text = error.toString().replaceFirst("^java\\.\\w+\\.", "");
        for (StackTraceElement frame : error.getStackTrace()) {
            if (classes.containsKey(frame.getClassName()))
                return frame.getLineNumber() + " " + text;
        }
        return "0 " + text;
    }

    static void reply(String kind, String text) {
        String line = text.substring(0, Math.min(text.length(), 300)).replace('\n', ' ');
        replies.print("\n\036carom " + kind + " " + line + "\n");
    }
}
