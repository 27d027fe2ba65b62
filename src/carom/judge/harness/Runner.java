// Runs a learner's Java classes. Arguments: their folder, and the function, or `main`.
// It has a package of its own, so that their classes cannot hide the library's from it.
// judge/harnessed.py describes the requests and the replies.
package carom;

import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

public class Runner {
    static final Map<String, byte[]> classes = new TreeMap<>();
    static final long STACK_BYTES = 64 << 20, PROFILE_MILLISECONDS = 1000;
    static PrintStream replies;
    static String function;
    static volatile Run current;

    /** As on the contest site, no board sees what another left in static fields. */
    static class FreshLoader extends ClassLoader {
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null)
                throw new ClassNotFoundException(name);
            return defineClass(name, code, 0, code.length);
        }
    }

    /** The threads of one board, and the first thing that ends it. */
    static class Run extends ThreadGroup {
        String reply;

        Run() {
            super("learner");
        }

        synchronized void end(String text) {
            System.out.close();
            if (reply == null)
                reply = text;
        }

        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            while (isWrapper(error)) error = error.getCause();
            end(error instanceof OutOfMemoryError ? "memory" : "crash " + describe(error));
        }

        void join() throws InterruptedException {
            Thread[] threads = new Thread[64];
            for (int i = enumerate(threads); i-- > 0;) {
                if (!threads[i].isDaemon()) {
                    threads[i].join();
                    i = enumerate(threads);
                }
            }
        }
    }

    /** Takes the place of Java 25's `java.lang.IO`. */
    public static class IO {
        static BufferedReader reader;

        public static String readln() {
            if (reader == null)
                reader = new BufferedReader(new InputStreamReader(System.in));
            try {
                return reader.readLine();
            } catch (IOException error) {
                throw new IOError(error);
            }
        }

        public static void print(Object value) { System.out.print(value); }
        public static void println(Object value) { System.out.println(value); }
        public static void println() { System.out.println(); }
    }

    /** Takes the place of `System.exit` in the learner's code. */
    public static void exit(int code) {
        current.end("ended " + code);
        throw new Error("exit");
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        replies = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
        System.setErr(nowhere());
        read(new File(arguments[0]), "");
        function = arguments[1];
        reply("ready");
        for (String request; (request = requests.readLine()) != null;) serve(request.split(" "));
        Runtime.getRuntime().halt(0);
    }

    static void serve(String[] request) throws Exception {
        boolean isWhole = request[0].equals("text");
        byte[] input = Files.readAllBytes(Paths.get("carom.in"));
        Object[] given = isWhole ? new Object[] {new String[0]}
                                 : argumentsOf(request[0].split(","), new String(input));
        Method usual = find(given);
        Object[] arguments = usual == null && isWhole ? new Object[0] : given;  // `void main()`
        Method method = usual != null ? usual : find(arguments);
        if (method == null) {
            reply("no-solution");
            return;
        }
        System.setIn(new ByteArrayInputStream(isWhole ? input : new byte[0]));
        System.setOut(isWhole ? new PrintStream(new FileOutputStream("carom.out")) : nowhere());
        if (request.length == 3)
            Watch.begin(Integer.parseInt(request[2]));
        IO.reader = null;
        Run run = current = new Run();
        Thread thread = new Thread(run, () -> {
            try {
                boolean isStatic = Modifier.isStatic(method.getModifiers());
                Object self = isStatic ? null : instanceOf(method.getDeclaringClass());
                Object value = method.invoke(self, arguments);
                if (!isWhole)
                    run.end("answer " + value);
            } catch (Throwable error) {
                run.uncaughtException(null, error);
            }
        }, "main", STACK_BYTES);
        thread.start();
        if (request.length == 2)
            profile(thread);
        run.join();
        run.end("ended 0");
        reply(run.reply);
    }

    static Object[] argumentsOf(String[] kinds, String text) {
        String[] texts = text.split("\n\n");
        Object[] arguments = new Object[kinds.length];
        for (int i = 0; i < kinds.length; i++) arguments[i] = argumentOf(kinds[i], texts[i]);
        return arguments;
    }

    static Object argumentOf(String kind, String text) {
        String[] rows = text.split("\n");
        if (kind.equals("strings"))
            return rows;
        int[][] matrix = new int[rows.length][];
        for (int row = 0; row < rows.length; row++)
            matrix[row] = Arrays.stream(rows[row].split(" ")).mapToInt(Integer::parseInt).toArray();
        return kind.equals("row") ? matrix[0] : matrix;
    }

    /** Sample the thread for a while, reply with its busiest line, and end the process. */
    static void profile(Thread thread) throws InterruptedException {
        int[] samples = new int[1 << 20], inLists = new int[samples.length];
        int busiest = 0, total = 0;
        long end = System.currentTimeMillis() + PROFILE_MILLISECONDS;
        for (; thread.isAlive() && System.currentTimeMillis() < end; Thread.sleep(2)) {
            boolean isInList = false;
            for (StackTraceElement frame : thread.getStackTrace()) {
                String place = frame.getClassName() + "." + frame.getMethodName();
                if (place.matches("java\\.util\\.(Array|Linked)List\\.(contains|indexOf)"))
                    isInList = true;
                if (classes.containsKey(frame.getClassName()) && !place.endsWith(".equals")) {
                    int line = Math.max(0, frame.getLineNumber());
                    inLists[line] += isInList ? 1 : 0;
                    busiest = ++samples[line] > samples[busiest] ? line : busiest;
                    total++;
                    break;
                }
            }
        }
        int isList = 2 * inLists[busiest] > samples[busiest] ? 1 : 0;
        reply("busy " + busiest + " " + 100 * samples[busiest] / Math.max(1, total) + " " + isList);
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

    /** The function, freshly loaded: that of `Solution` or `Main`, or else of the last class. */
    static Method find(Object[] arguments) throws Exception {
        Object[] types = Arrays.stream(arguments).map(Object::getClass).toArray();
        Method found = null;
        FreshLoader loader = new FreshLoader();
        for (String name : classes.keySet()) {
            for (Method method : loader.loadClass(name).getDeclaredMethods()) {
                boolean fits = method.getName().equals(function)
                    && Arrays.equals(method.getParameterTypes(), types)
                    && !Modifier.isAbstract(method.getModifiers());
                if (fits && (found == null || !isUsual(found.getDeclaringClass())))
                    (found = method).setAccessible(true);
            }
        }
        return found;
    }

    static boolean isUsual(Class<?> type) {
        return type.getSimpleName().equals(function.equals("main") ? "Main" : "Solution");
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

    static PrintStream nowhere() {
        return new PrintStream(new OutputStream() {
            @Override
            public void write(int ignored) {}
            @Override
            public void write(byte[] ignored, int from, int count) {}
        });
    }

    static void reply(String text) {
        String line = text.substring(0, Math.min(text.length(), 300)).replace('\n', ' ');
        replies.print("\n\036carom " + line + "\n");
    }
}
