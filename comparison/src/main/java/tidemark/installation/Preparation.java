package tidemark.installation;

/** Hears of what is done once before an engine can start, and takes a while. */
public interface Preparation {
    Preparation SILENT = (stage, engine, megabytes) -> {};

    enum Stage {
        FETCHING,
        /** It is told again as the megabytes grow. */
        FETCHED,
        COMPILING,
        SAVING
    }

    void tell(Stage stage, String engine, long megabytes);
}
