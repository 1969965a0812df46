//! Studies of files, and their tables and pictures.

use super::{forwards, setup, tally};
use crate::figure::palette::LIGHT;
use crate::figure::scene::Shape;
use crate::open::problem_file::open_example;
use crate::study::custom::StudyDefinition;
use crate::study::pictures::{Studio, StudyPicture};
use crate::study::tally::Tally;

fn of_examples(ids: &[&str], given: &[(&str, &str)]) -> Tally {
    let files = ids.iter().map(|id| (format!("{id}_1.json"), open_example(id).unwrap().document)).collect();
    tally(&StudyDefinition { files, ..setup("custom", given) }, forwards)
}

#[test]
fn a_refusal_is_recorded_and_the_study_goes_on() {
    let tally = of_examples(&["lecture", "equal-machines"], &[("algorithms", "min-min,mcnaughton")]);
    let findings = tally.findings();
    let all = findings.overall.as_ref().unwrap();
    assert_eq!((findings.done, &all.refused[..], all.duels[0][1].trials()), (2, &[0, 1][..], 1));
    assert_eq!(all.first[0].1, [Some(160.0), None]);
    assert!(all.remarks[0].contains("refused 1 of 2 problems, first lecture_1.json"));
    assert!(tally.latex(&findings, "").contains("lecture\\_1.json & 160.0 & refused \\\\"));
    assert!(tally.csv().starts_with("trial,seed,") && tally.csv().contains("seconds,file,refusal"));
}

#[test]
fn a_file_run_again_and_again_is_one_piece_of_evidence() {
    let tally = of_examples(&["heft-paper"], &[("algorithms", "heft,cpop"), ("trials", "30")]);
    let duel = &tally.findings().overall.unwrap().duels[0][1];
    assert_eq!((duel.wins, duel.sign_p, duel.is_surely_lower), (30, 1.0, false));
}

#[test]
fn no_picture_has_words_that_collide_or_leave_it() {
    let given = [
        ("generator", "braun"),
        ("tasks", "12"),
        ("algorithms", "olb,met,mct,min-min,max-min,sufferage,kpb:k=50,kpb:k=30"),
        ("sweep", "machines"),
        ("values", "1 2 3 4 5 6 7 8 9 10 11 12 100"),
        ("trials", "2"),
    ];
    let tally = tally(&setup("custom", &given), forwards);
    let findings = tally.findings();
    let pictures = [
        StudyPicture::Profile,
        StudyPicture::Ranks,
        StudyPicture::Pair { pair: [0, 7] },
        StudyPicture::Means,
        StudyPicture::Spread,
        StudyPicture::Time,
        StudyPicture::Sweep { name: "machines".into() },
    ];
    for (group, width) in [(&findings.points[0], 300.0), (findings.overall.as_ref().unwrap(), 460.0)] {
        for picture in &pictures {
            let scene = Studio { tally: &tally, findings: &findings, group }.scene(picture, width, &LIGHT);
            let words =
                |shape: &Shape| if let Shape::Text(label) = shape { Some(label.bounds()) } else { None };
            let all: Vec<_> = scene.shapes.iter().filter_map(words).collect();
            for (at, one) in all.iter().enumerate() {
                assert!(one.left >= 0.0 && one.right <= width && one.bottom <= scene.height, "{picture:?}");
                assert!(all[..at].iter().all(|other| other.within(*one).is_none()), "{picture:?}");
            }
            if matches!(picture, StudyPicture::Pair { .. }) {
                assert_eq!(scene.targets.len(), group.trials);
            }
        }
    }
}
