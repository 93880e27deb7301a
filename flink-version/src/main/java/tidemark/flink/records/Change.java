package tidemark.flink.records;

import java.util.List;

/** A row of a changelog: a key's totals so far, with the last step that added to them. */
public interface Change {
    int step();

    Object key();

    List<String> cells();
}
