package tidemark.flink.records;

/** A parsed record, or the marker that follows the last record of a step. */
public interface Event<T extends Event<T>> {
    int END_OF_STEP = -1;

    /** The step that brought the record, once the clock has seen it. Flink itself knows no batches. */
    int step();

    T inStep(int step);
}
