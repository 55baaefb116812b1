//! A conversation against a scripted peer: keep-alives, routers, and frames that are cut or too long.

use tokio::net::TcpListener;

use super::*;
use crate::config::system::Rfc;
use crate::rfc::wire::tests::frames::{fragment, header};

fn handshake() -> Vec<u8> {
    let hello = [&[2; 20][..], b"4103", &[0; 40]].concat();
    [hello, header(0x01), header(0x05)].iter().flat_map(|frame| framed(frame)).collect()
}

/// Sends one message to a peer that says `script` and then nothing more. Returns also what the peer heard.
async fn talk(script: Vec<u8>, is_routed: bool) -> (Result<Vec<u8>>, Vec<u8>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    let settings = if is_routed {
        Rfc { host: "app".into(), router: Some(format!("/H/127.0.0.1/S/{port}")), ..Rfc::default() }
    } else {
        Rfc { host: "127.0.0.1".into(), port: Some(port), ..Rfc::default() }
    };
    let peer = async {
        let (mut socket, _) = listener.accept().await.unwrap();
        socket.write_all(&script).await.unwrap();
        socket.shutdown().await.unwrap();
        let mut heard = Vec::new();
        socket.read_to_end(&mut heard).await.ok();
        heard
    };
    let client = async { Conversation::open(&Destination::new(&settings)?).await?.exchange(b"question").await };
    tokio::join!(client, peer)
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

#[tokio::test]
async fn pings_are_answered_and_idle_records_skipped_between_fragments() {
    let frames =
        [fragment(b"ans", false), route::PING.to_vec(), header(0xce), route::PONG.to_vec(), fragment(b"wer", true)];
    let (answer, heard) =
        talk([handshake(), frames.iter().flat_map(|frame| framed(frame)).collect()].concat(), false).await;
    assert_eq!(answer.unwrap(), b"answer");
    assert_eq!(heard.windows(8).filter(|window| *window == route::PONG).count(), 1);
    assert_eq!(heard[heard.len() - 80..][..2], [6, 0x0b], "the last record deallocates");
}

#[tokio::test]
async fn a_stream_that_ends_anywhere_gives_an_error() {
    let whole = [handshake(), framed(&fragment(b"ans", false)), framed(&fragment(b"wer", true))].concat();
    for length in 0..whole.len() {
        assert!(matches!(talk(whole[..length].to_vec(), false).await.0, Err(RfcError::Network(_))), "{length}");
    }
}

#[tokio::test]
async fn an_oversized_frame_is_refused_by_its_length_alone() {
    for script in [b"HTTP/1.1 400".to_vec(), [handshake(), length_bytes(MAX_FRAME_BYTES + 1).to_vec()].concat()] {
        assert!(
            matches!(talk(script, false).await.0, Err(RfcError::Protocol(text)) if text.contains("over the limit"))
        );
    }
}

#[tokio::test]
async fn a_gateway_that_refuses_is_quoted() {
    let mut ended = header(0xcb);
    (ended[35], ended[39]) = (18, 7);
    for (frame, expected) in
        [(ended, "CPI-C return code 18, SAP return code 7"), (b"*ERR\0not allowed\0".to_vec(), "*ERR not allowed")]
    {
        let (answer, _) = talk([handshake(), framed(&frame)].concat(), false).await;
        assert!(matches!(answer, Err(RfcError::Gateway(text)) if text == expected));
    }
}

#[tokio::test]
async fn a_router_is_asked_first_and_its_refusal_is_quoted() {
    let (answer, heard) = talk([framed(route::PONG), handshake(), framed(&fragment(b"ok", true))].concat(), true).await;
    assert_eq!(answer.unwrap(), b"ok");
    assert!(heard[4..].starts_with(b"NI_ROUTE\0") && holds(&heard, b"app\x003300\0"));
    let (answer, _) = talk(framed(b"NI_RTERR\0\x28\0route permission denied\0"), true).await;
    assert!(matches!(answer, Err(RfcError::Router(text)) if text.ends_with("route permission denied")));
}
