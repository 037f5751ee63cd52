use super::*;

fn square(side: usize) -> Builder {
    Builder::new(Size::new(side, side))
}

fn nullity(builder: Builder) -> u64 {
    let effort = to_the_end().with_time_limit(std::time::Duration::ZERO);
    builder.analyze(&effort).unwrap().nullity().unwrap()
}

/// OEIS A159257 and A165738.
#[test]
fn nullities() {
    for (side, expected) in [(4, 4), (5, 2), (9, 8), (19, 16), (20, 0), (39, 32), (129, 56)] {
        assert_eq!(nullity(square(side)), expected, "side {side}");
    }
    for (side, expected) in [(1, 0), (2, 0), (3, 4), (5, 8), (6, 8), (89, 0), (90, 24)] {
        assert_eq!(nullity(square(side).wrap(true)), expected, "side {side}");
    }
}

#[test]
fn the_formula_for_a_torus_matches_chasing() {
    for size in (3..22).flat_map(|rows| (3..=rows).map(move |columns| Size::new(rows, columns))) {
        let (wiring, _) = Builder::new(size).wrap(true).wire().unwrap();
        Budget::alone(&to_the_end(), |budget| {
            let chased = crate::flip::linear::factor(&wiring, budget).unwrap().0.generators();
            assert_eq!(crate::flip::linear::nullity(&wiring, budget), Ok(Some(chased as u64)));
        });
    }
}

/// OEIS A075464.
#[test]
fn the_fewest_presses_that_light_every_cell() {
    for (side, fewest) in [(3, 5), (5, 15), (9, 25), (19, 141), (30, 376), (39, 561), (53, 1487)] {
        let best = solution(&square(side).goal(Goal::On).build().unwrap(), &to_the_end());
        assert_eq!((best.lower_bound(), best.length()), (fewest, fewest), "side {side}");
    }
}

#[test]
fn worst_cases() {
    let cases = [
        (square(5), 15),
        (square(8), 64),
        (square(5).wrap(true), 8),
        (Builder::new(Size::new(4, 5)).rule(Rule::RowColumn), 9),
    ];
    for (builder, worst) in cases {
        assert_eq!(builder.analyze(&to_the_end()).unwrap().worst_case(), Some(worst));
    }
}
