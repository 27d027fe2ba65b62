// What a rewritten Java program calls, so that its search can be watched.
// judge/tracing/log.py describes the lines that it writes.
package carom;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.regex.*;

public class Watch {
    static final int MOST_EVENTS = 150000, MOST_FIELDS = 12;
    static PrintStream log;
    static int events, tests, reversedTest;  // Tests count from 1, so 0 reverses none.

    static void begin(int testToReverse) throws IOException {
        if (log != null)
            log.close();
        log = new PrintStream(new FileOutputStream("carom.log"));
        events = tests = 0;
        reversedTest = testToReverse;
    }

    static void write(String kind, int site, Object value) {
        if (++events > MOST_EVENTS) {
            log.print("cut 0\n");
            Runtime.getRuntime().halt(0);
        }
        List<Long> fields = new ArrayList<>();
        addFields(value, 0, fields);
        StringBuilder line = new StringBuilder(kind + " " + site);
        for (long field : fields) line.append(' ').append(field);
        log.print(line.append('\n'));
    }

    /** Adds the whole numbers in a value, in their order. */
    static void addFields(Object value, int depth, List<Long> fields) {
        if (fields.size() >= MOST_FIELDS) {
            return;
        } else if (value instanceof Number) {
            fields.add(((Number) value).longValue());
        } else if (value instanceof Boolean) {
            fields.add((Boolean) value ? 1L : 0L);
        } else if (value instanceof Character) {
            fields.add((long) (Character) value);
        } else if (value instanceof Enum) {
            fields.add((long) ((Enum<?>) value).ordinal());
        } else if (value instanceof String) {
            Matcher number = Pattern.compile("-?\\d{1,18}").matcher((String) value);
            int before = fields.size();
            while (number.find()) fields.add(Long.parseLong(number.group()));
            if (fields.size() == before)
                fields.add((long) value.hashCode());
        } else if (value == null || depth == 3) {
            fields.add(-1L);
        } else {
            for (Object part : partsOf(value)) addFields(part, depth + 1, fields);
        }
    }

    static Iterable<?> partsOf(Object value) {
        if (value instanceof Iterable)
            return (Iterable<?>) value;
        List<Object> parts = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int i = 0; i < Math.min(MOST_FIELDS, Array.getLength(value)); i++)
                parts.add(Array.get(value, i));
        }
        for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic())
                    continue;
                try {
                    field.setAccessible(true);
                    parts.add(field.get(value));
                } catch (ReflectiveOperationException | RuntimeException closedToReflection) {
                    parts.add(null);
                }
            }
        }
        return parts;
    }

    // The primitive types have methods of their own, since boxing would change what `==` means.
    public static <T> T put(int site, T value) { write("put", site, value); return value; }
    public static int put(int site, int value) { write("put", site, value); return value; }
    public static long put(int site, long value) { write("put", site, value); return value; }
    public static char put(int site, char value) { return value; }
    public static boolean put(int site, boolean value) { return value; }
    public static <T> T take(int site, T value) { write("take", site, value); return value; }
    public static int take(int site, int value) { write("take", site, value); return value; }
    public static long take(int site, long value) { write("take", site, value); return value; }
    public static char take(int site, char value) { return value; }
    public static boolean take(int site, boolean value) { return value; }

    public static boolean test(int site, boolean value) {
        boolean outcome = value != (++tests == reversedTest);
        write("test", site, outcome);
        return outcome;
    }

    /** The arguments may include the board, which is no part of a position. */
    public static void enter(int site, Object[] arguments) {
        List<Object> values = new ArrayList<>();
        for (Object value : arguments) {
            boolean isCell = value instanceof int[] && ((int[]) value).length == 2;
            boolean isArray = value != null && value.getClass().isArray();
            if (isCell || !(isArray || value instanceof Iterable || value instanceof Map))
                values.add(value);
        }
        write("call", site, values);
    }

    public static void leave(int site) {
        write("return", site, new int[0]);
    }
}
