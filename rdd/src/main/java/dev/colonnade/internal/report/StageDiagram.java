package dev.colonnade.internal.report;

import dev.colonnade.internal.report.Html.Markup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Draws a job's stages from left to right, each after those whose shuffles it reads.
final class StageDiagram {
    private static final int WIDTH = 230;
    private static final int HEIGHT = 58;
    private static final int GAP_ACROSS = 46;
    private static final int GAP_DOWN = 14;
    private static final int LONGEST_TITLE = 32;

    private record Place(int column, int row) {
        int x() {
            return column * (WIDTH + GAP_ACROSS);
        }

        int y() {
            return row * (HEIGHT + GAP_DOWN);
        }
    }

    private StageDiagram() {}

    static Markup of(List<JobTrace.Stage> stages) {
        List<Place> places = new ArrayList<>();
        Map<Integer, Integer> filled = new HashMap<>();
        for (JobTrace.Stage stage : stages) {
            int column = stage.reads.stream()
                    .mapToInt(read -> places.get(read).column() + 1)
                    .max()
                    .orElse(0);
            places.add(new Place(column, filled.merge(column, 1, Integer::sum) - 1));
        }
        Stream<Markup> shapes = IntStream.range(0, stages.size())
                .boxed()
                .flatMap(index -> Stream.concat(
                        stages.get(index).reads.stream().map(read -> link(places.get(read), places.get(index))),
                        Stream.of(box(index, stages.get(index), places.get(index)))));
        return Html.of(
                "<div class=\"wide\"><svg width=\"%d\" height=\"%d\" role=\"img\" aria-label=\"Stages\">%s</svg></div>",
                places.stream().mapToInt(Place::x).max().orElse(0) + WIDTH,
                places.stream().mapToInt(Place::y).max().orElse(0) + HEIGHT,
                Html.join(shapes));
    }

    private static Markup link(Place from, Place to) {
        int x = from.x() + WIDTH;
        int y = from.y() + HEIGHT / 2;
        int endY = to.y() + HEIGHT / 2;
        return Html.of(
                "<path class=\"link\" d=\"M%d %d C%d %d %d %d %d %d m-6 -4 l6 4 l-6 4\"/>",
                x, y, x + GAP_ACROSS / 2, y, to.x() - GAP_ACROSS / 2, endY, to.x(), endY);
    }

    private static Markup box(int index, JobTrace.Stage stage, Place place) {
        String brief = stage.title.replaceFirst("\\S*/", "");
        String title = brief.length() <= LONGEST_TITLE ? brief : brief.substring(0, LONGEST_TITLE - 1) + "…";
        return Html.of(
                """
                <g transform="translate(%d %d)"><title>%s</title><rect width="%d" height="%d" rx="6" fill="%s"/>
                <text class="box" x="10" y="23" font-weight="600">Stage %d · %,d %s</text><text class="box" x="10" y="43">%s</text></g>""",
                place.x(),
                place.y(),
                stage.title,
                WIDTH,
                HEIGHT,
                Html.colour(index),
                index + 1,
                stage.tasks,
                stage.tasks == 1 ? "task" : "tasks",
                title);
    }
}
