package tidemark.history;

import java.io.Serializable;
import java.time.Duration;

/**
 * A part of a side for which Tidemark stood in, or that it left out.
 *
 * @param name of the table, setting or function. It is never a setting's value, which may be a secret
 * @param detail such as a connector's or a format's name
 */
public record NotTried(Kind kind, String name, String detail) implements Serializable {
    public enum Kind {
        /** The source got typed rows, in place of records to parse. */
        PARSING,
        /** The source's format read the records, and its connector is not one whose habits are known. */
        SOURCE,
        /** The source got a file's rows without their header. */
        HEADER,
        /** A file's lines have no key, offset or timestamp. */
        METADATA,
        SINK,
        /** The sink's connector is not here to be asked which changes it accepts. */
        SINK_CONTRACT,
        /** The only stream stood for a source of another name, which is the detail. */
        SOURCE_NAME,
        /** The program's text starts more jobs than it had when it first waited. The name is the place of the next. */
        LATER_JOB,
        /** A call that may be no wait was taken for one, and ended the program. */
        CUT_SHORT,
        /** Of a record for Kafka, only the value is compared. The detail is what else it has. */
        BESIDE_VALUE,
        /** The function given to {@code foreach} or {@code foreachBatch} was not run. */
        FOREACH,
        /** A batch write or a statement that would change a catalog was skipped. */
        WRITE,
        /** A notebook's line that is not Python was skipped. */
        MAGIC,
        CATALOG,
        JAR,
        SETTING,
        /** The detail is its duration. */
        STATE_TTL,
        /** A function that reads the wall clock gave the time of the replay. */
        WALL_CLOCK,
        /** The expected table is that of a job that still ran. The detail is the number of rows that it lacks. */
        DRAIN
    }

    public NotTried(Kind kind, String name) {
        this(kind, name, "");
    }

    public static NotTried stateTtl(String name, Duration ttl) {
        return new NotTried(Kind.STATE_TTL, name, ttl.toString());
    }

    public Duration ttl() {
        return Duration.parse(detail);
    }
}
