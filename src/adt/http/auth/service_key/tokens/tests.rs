use std::sync::atomic::AtomicUsize;

use futures_util::FutureExt;
use tempfile::TempDir;
use tokio::task::yield_now;

use super::*;

/// A keyring, and a server that takes each refresh token once. Tokens are numbers.
struct RotatingIssuer {
    folder: TempDir,
    valid: AtomicUsize,
    stored: AtomicUsize,
    is_keyring_locked: AtomicBool,
}

impl TokenSource for Arc<RotatingIssuer> {
    fn lock_file(&self) -> Result<PathBuf> {
        Ok(self.folder.path().join("token.lock"))
    }

    async fn read(&self) -> Result<String> {
        Ok(self.stored.load(Ordering::SeqCst).to_string())
    }

    async fn redeem(&self, refresh_token: &str) -> Result<TokenReply> {
        let given = refresh_token.parse().unwrap();
        let rotated = self.valid.compare_exchange(given, given + 1, Ordering::SeqCst, Ordering::SeqCst);
        rotated.map_err(|_| Error::new(Code::LogonFailed, "invalid_grant"))?;
        yield_now().await;
        let refresh_token = (given + 1).to_string();
        Ok(TokenReply { access_token: format!("access {given}"), refresh_token, ..TokenReply::default() })
    }

    async fn write(&self, refresh_token: &str) -> Result<()> {
        yield_now().await;
        if self.is_keyring_locked.load(Ordering::SeqCst) {
            return Err(Error::config("locked"));
        }
        self.stored.store(refresh_token.parse().unwrap(), Ordering::SeqCst);
        Ok(())
    }
}

fn issuer() -> Arc<RotatingIssuer> {
    let (valid, stored, is_keyring_locked) = Default::default();
    Arc::new(RotatingIssuer { folder: TempDir::new().unwrap(), valid, stored, is_keyring_locked })
}

#[tokio::test]
async fn a_call_that_is_cancelled_after_the_rotation_still_stores_the_new_token_before_the_end() {
    let issuer = issuer();
    let tokens = Tokens::new(issuer.clone());
    let mut call = Box::pin(tokens.access_token());
    while issuer.valid.load(Ordering::SeqCst) == 0 {
        assert!((&mut call).now_or_never().is_none());
        yield_now().await;
    }
    drop(call);
    assert_eq!(issuer.stored.load(Ordering::SeqCst), 0);
    tokens.finish().await;
    assert_eq!(issuer.stored.load(Ordering::SeqCst), 1);
    assert_eq!(tokens.access_token().await.unwrap(), "access 0");
}

#[tokio::test]
async fn two_processes_that_refresh_at_once_take_turns() {
    let issuer = issuer();
    let [first, second] = [(); 2].map(|()| Tokens::new(issuer.clone()));
    let (first, second) = tokio::join!(first.access_token(), second.access_token());
    assert_eq!([first.unwrap(), second.unwrap()], ["access 0", "access 1"]);
    assert_eq!(issuer.stored.load(Ordering::SeqCst), 2);
}

#[tokio::test]
async fn calls_share_one_refresh_until_sap_refuses_its_token() {
    let tokens = Tokens::new(issuer());
    let (first, second) = tokio::join!(tokens.access_token(), tokens.access_token());
    assert_eq!([first.unwrap(), second.unwrap()], ["access 0"; 2]);
    tokens.discard_access_token();
    assert_eq!(tokens.access_token().await.unwrap(), "access 1");
}

#[tokio::test]
async fn a_token_that_the_keyring_did_not_take_serves_the_next_refresh() {
    let issuer = issuer();
    let tokens = Tokens::new(issuer.clone());
    issuer.is_keyring_locked.store(true, Ordering::SeqCst);
    assert_eq!(tokens.access_token().await.unwrap_err().code, Code::Config);
    issuer.is_keyring_locked.store(false, Ordering::SeqCst);
    assert_eq!(tokens.access_token().await.unwrap(), "access 1");
    assert_eq!(issuer.stored.load(Ordering::SeqCst), 2);
}
