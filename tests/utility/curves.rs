//! Response curves.

use gumption::utility::Response;

fn steps() -> impl Iterator<Item = f32> {
    (0..=200_u8).map(|step| f32::from(step) / 200.0)
}

#[test]
fn every_curve_rises_from_exactly_0_to_exactly_1() {
    let mut curves = vec![Response::linear(0.0, 1.0), Response::smoothstep(0.0, 1.0)];
    curves.push(Response::piecewise(&[(0.0, 0.0), (0.3, 0.7), (1.0, 1.0)]));
    for k in [0.0, 1e-9, 1e-3, 0.5, 3.0, 8.0, 50.0, 1e3, 1e9] {
        curves.extend([Response::power(k), Response::logit(k)]);
        curves.extend([-1.0, 0.0, 0.3, 1.0, 9.0].map(|midpoint| Response::logistic(k, midpoint)));
    }
    for curve in curves {
        let ends = [f32::NEG_INFINITY, -1.0, 0.0, 1.0, 2.0, f32::INFINITY].map(|x| curve.at(x));
        assert_eq!(ends, [0.0, 0.0, 0.0, 1.0, 1.0, 1.0], "{curve:?}");
        assert!(steps().map(|x| curve.at(x)).is_sorted_by(|a, b| *a <= b + 1e-6), "{curve:?}");
        assert!(curve.at(f32::NAN).is_nan(), "{curve:?}");
    }
}

#[test]
fn each_follows_its_formula() {
    let close = |got: f32, expected: f64| assert!((f64::from(got) - expected).abs() < 1e-5);
    for x in steps() {
        let s = |x: f64| 1.0 / (1.0 + (-8.0 * (x - 0.3)).exp());
        let rising = (s(x.into()) - s(0.0)) / (s(1.0) - s(0.0));
        close(Response::logistic(8.0, 0.3).at(x), rising);
        close(Response::logistic(-8.0, 0.3).at(x), 1.0 - rising);
        close(Response::logit(6.0).at(Response::logistic(6.0, 0.5).at(x)), x.into());
        close(Response::power(2.5).at(x), f64::from(x).powf(2.5));
        close(
            Response::smoothstep(2.0, 4.0).at(2.0 + 2.0 * x),
            (3.0 * x * x - 2.0 * x * x * x).into(),
        );
        close(Response::linear(10.0, 0.0).at(10.0 * x), (1.0 - x).into());
    }
}

#[test]
fn steps_and_corners_are_exact() {
    assert_eq!([1.0, 2.0, 3.0].map(|x| Response::linear(2.0, 2.0).at(x)), [0.0, 1.0, 1.0]);
    let curve = Response::piecewise(&[(1.0, 0.3), (2.0, 0.9), (2.0, 0.1), (4.0, 0.7)]);
    assert_eq!([0.0, 1.0, 2.0, 4.0, 9.0].map(|x| curve.at(x)), [0.3, 0.3, 0.1, 0.7, 0.7]);
    assert_eq!(Response::piecewise(&[]).at(1.0), 0.0);
}
