package tidemark.intake.formats;

import java.io.IOException;
import tidemark.intake.files.Cursor;
import tidemark.records.RawRecord;

/** How the files or the topic of one input are read. */
public interface Format {
    /** A file's entries, and the name of the format that its first lines showed. */
    record Opened(String name, Cursor<Entry> entries) {
        /** A log or a pattern's lines may be JSON too. */
        public RawRecord.Form form(byte[] record) {
            if (name.equals("CSV")) {
                return RawRecord.Form.CSV;
            }
            return name.startsWith("JSON") || (record.length > 0 && record[0] == '{')
                    ? RawRecord.Form.JSON
                    : RawRecord.Form.TEXT;
        }
    }

    Opened open(Raw raw) throws IOException;

    /** Whether some side parses the records for itself, and so needs them as they stand. */
    default boolean keepsRaw() {
        return false;
    }
}
