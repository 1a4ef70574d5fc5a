//! The words of each language. A `*` stands for any ending. A word that an earlier language has too is not repeated.

use super::Meaning::{self, *};

pub(super) const LANGUAGES: &[&[(Meaning, &str)]] = &[
    // English
    &[
        (
            Removing,
            "delete, del, remove, destroy, erase, trash, purge, wipe, discard, revoke, deactivate, \
             unsubscribe, uninstall, unlink, terminate, truncate, unpublish, close account",
        ),
        (
            Committing,
            "save, submit, send, resend, publish, confirm, approve, reject, decline, accept, pay, buy, \
             purchase, checkout, check out, order now, place order, refund, transfer, withdraw, \
             subscribe, invite, execute, deploy, merge, restart, reboot, shut down, shutdown, stop, \
             kill, drop, clear, empty, flush, reset, disable, suspend, ban, block, archive, cancel, \
             leave, disconnect, overwrite, restore, revert, roll back, rollback, regenerate",
        ),
        (
            Editing,
            "add, create, new, edit, update, change, rename, move, copy, duplicate, upload, import, \
             post, apply, assign, enable, mark, like, follow, star, vote, comment, reply, share, \
             register, sign up",
        ),
        (
            SigningIn,
            "sign in, signin, sign on, log in, login, log on, logon, sso, oauth, saml, openid, \
             authorize, authenticate, continue with",
        ),
        (SigningOut, "sign out, signout, sign off, log out, logout, log off, logoff"),
        (Composing, "new, add, create, edit, compose, write, reply"),
        (
            Submitting,
            "submit, send, publish, post, add, create, apply, insert, update, confirm, register, sign up, unlock, book, order",
        ),
        (Saving, "save"),
        (Exporting, "export"),
        (Printing, "print"),
        (Opening, "about, help, preferences, settings, options, properties"),
        (Menu, "menu"),
        (
            Counting,
            "number, amount, quantity, price, age, count, width, height, size, length, line, page, port, year, \
             weight, total",
        ),
        (Staying, "stay"),
        (Searching, "search, filter, find"),
        (Language, "english"),
        (Finishing, "ok, yes, done, finish"),
        (Confirming, "ok, save, export, print"),
        (Cancelling, "cancel, close, no, dismiss"),
        (Advancing, "next, continue"),
        (Quitting, "exit, quit, logout, signout"),
        (LoggingOff, "log out, log off, sign out"),
        (Failing, "error, exception, failed, failure, problem, cannot, can t, could not, unable to"),
        (Fault, "error, exception, failure, failed, fatal, panic"),
        (
            Failed,
            "fatal error, internal error, internal server error, unexpected error, unknown error, error occurred, \
             error has occurred, went wrong, failed to, has failed, could not, couldn't, unable to, uncaught, unhandled",
        ),
        (Denying, "no"),
        (Qualifying, "with, using, again"),
    ],
    // German
    &[
        (
            Removing,
            "lösch*, loesch*, entfern*, vernicht*, verwerfen, papierkorb, widerruf*, deaktivier*, \
             deinstallier*, kündig*, kuendig*, stornier*, abbestell*",
        ),
        (
            Committing,
            "speichern, senden, absenden, abschicken, verschicken, veröffentlichen, bestätig*, \
             genehmigen, freigeben, ablehnen, bezahlen, zahlen, kaufen, bestellen, buchen, erstatten, \
             überweisen, abonnieren, einladen, ausführen, neu starten, herunterfahren, zurücksetzen, \
             leeren, sperren, archivieren",
        ),
        (
            Editing,
            "hinzufügen, erstellen, anlegen, neu, neue*, bearbeiten, ändern, umbenennen, verschieben, \
             hochladen, importieren, übernehmen",
        ),
        (SigningIn, "anmelden, anmeldung, einloggen"),
        (SigningOut, "abmelden, ausloggen"),
        (Fault, "fehler"),
        (Failed, "fehlgeschlagen, fehler aufgetreten, konnte nicht, schiefgelaufen"),
        (Language, "deutsch"),
        (Composing, "neu, neue*, hinzufügen, erstellen, anlegen, bearbeiten"),
        (Submitting, "senden, absenden, hinzufügen, erstellen, anlegen, übernehmen"),
        (Saving, "speichern"),
        (Exporting, "exportieren"),
        (Printing, "drucken"),
        (Opening, "über, hilfe, einstellungen, optionen, eigenschaften"),
        (Menu, "menü, hauptmenü"),
        (Finishing, "ja, fertig, fertigstellen"),
        (Confirming, "speichern, exportieren, drucken"),
        (Cancelling, "abbrechen, schließen, nein"),
        (Advancing, "weiter"),
        (Quitting, "beenden"),
    ],
    // French
    &[
        (
            Removing,
            "supprim*, suppression, effac*, retirer, enlever, détruire, corbeille, révoqu*, désactiv*, \
             désinstall*, désabonn*, résili*",
        ),
        (
            Committing,
            "enregistrer, sauvegarder, envoyer, soumettre, publier, confirmer, valider, approuver, \
             rejeter, refuser, payer, acheter, commander, rembourser, transférer, inviter, exécuter, \
             redémarrer, réinitialiser, vider, bloquer, archiver, annuler",
        ),
        (
            Editing,
            "ajouter, créer, nouveau, nouvelle, modifier, renommer, déplacer, téléverser, importer, \
             appliquer",
        ),
        (SigningIn, "se connecter, connexion, s'identifier"),
        (SigningOut, "déconnexion, déconnecter"),
        (Fault, "erreur, échec"),
        (Failed, "a échoué, erreur est survenue, erreur s'est produite"),
        (Language, "français"),
        (Composing, "nouveau, nouvelle, ajouter, créer, modifier"),
        (Submitting, "envoyer, valider, ajouter, créer, appliquer"),
        (Saving, "enregistrer"),
        (Exporting, "exporter"),
        (Printing, "imprimer"),
    ],
    // Spanish
    &[
        (
            Removing,
            "elimin*, borrar, quitar, suprim*, destruir, descartar, papelera, revocar, desactivar, \
             desinstalar, dar de baja, darse de baja",
        ),
        (
            Committing,
            "guardar, enviar, publicar, confirmar, aprobar, rechazar, pagar, comprar, reembolsar, \
             transferir, suscribir*, invitar, ejecutar, reiniciar, restablecer, vaciar, limpiar, \
             bloquear, archivar, cancelar, anular",
        ),
        (
            Editing,
            "añadir, agregar, crear, nuevo, nueva, editar, modificar, cambiar, actualizar, subir, \
             importar, aplicar",
        ),
        (SigningIn, "iniciar sesión, inicia sesión, acceder, ingresar"),
        (SigningOut, "cerrar sesión, salir"),
        (Failed, "no se pudo, ha fallado, producido un error"),
        (Language, "español, català, galego, euskara"),
        (Composing, "nuevo, nueva, añadir, agregar, crear, editar"),
        (Submitting, "enviar, añadir, agregar, crear, aplicar"),
        (Saving, "guardar"),
        (Exporting, "exportar"),
        (Printing, "imprimir"),
    ],
    // Portuguese
    &[
        (Removing, "excluir, apagar, remover, deletar, lixeira, revogar, desativar"),
        (
            Committing,
            "salvar, aprovar, rejeitar, redefinir, limpar, esvaziar, arquivar, convidar, executar, \
             estornar",
        ),
        (Editing, "adicionar, criar, novo, nova, alterar, atualizar, carregar"),
        (SigningIn, "entrar, iniciar sessão"),
        (SigningOut, "sair, terminar sessão"),
        (Fault, "erro"),
        (Failed, "ocorreu um erro, não foi possível"),
        (Language, "português"),
        (Composing, "novo, nova, adicionar, criar"),
        (Saving, "salvar"),
    ],
    // Italian
    &[
        (Removing, "cancella, rimuov*, distrugg*, cestino, revoca, disattiva, disinstalla, disiscriv*"),
        (
            Committing,
            "salva, invia, pubblica, conferma, approva, rifiuta, paga, acquista, ordina ora, rimborsa, \
             trasferisci, invita, esegui, riavvia, reimposta, svuota, blocca, archivia, annulla",
        ),
        (Editing, "aggiungi, crea, nuovo, nuova, modifica, rinomina, carica, importa, applica"),
        (SigningIn, "accedi"),
        (SigningOut, "esci, disconnetti"),
        (Fault, "errore"),
        (Language, "italiano"),
        (Composing, "nuovo, nuova, aggiungi, crea, modifica"),
        (Saving, "salva"),
        (Exporting, "esporta"),
        (Printing, "stampa"),
    ],
    // Dutch
    &[
        (
            Removing,
            "verwijder*, wissen, vernietig*, prullenbak, intrekken, deactiveren, opzeggen, \
             uitschrijven",
        ),
        (
            Committing,
            "opslaan, verzenden, versturen, publiceren, bevestig*, goedkeuren, afwijzen, betalen, \
             kopen, terugbetalen, leegmaken, blokkeren, archiveren, annuleren",
        ),
        (Editing, "toevoegen, aanmaken, nieuw*, bewerken, wijzigen, uploaden"),
        (SigningIn, "inloggen, aanmelden"),
        (SigningOut, "uitloggen, afmelden"),
        (Language, "nederlands"),
        (Composing, "nieuw*, toevoegen, bewerken"),
        (Saving, "opslaan"),
        (Exporting, "exporteren"),
        (Printing, "afdrukken"),
    ],
    // Swedish, Danish and Norwegian
    &[
        (Removing, "radera, ta bort, papperskorg, inaktivera, slet, slett, fjern, deaktiver"),
        (
            Committing,
            "spara, skicka, publicera, bekräfta, godkänn, betala, köp, återställ, rensa, gem, lagre, \
             bekræft, bekreft, godkend, godkjenn, betal, køb, kjøp, nulstil, tøm",
        ),
        (Editing, "lägg till, skapa, redigera, ändra, tilføj, opret, rediger, legg til, opprett, endre"),
        (SigningIn, "logga in, log ind, logg inn"),
        (SigningOut, "logga ut, log ud, logg ut"),
        (Language, "svenska, dansk, norsk, íslenska"),
    ],
    // Finnish
    &[
        (Removing, "poista*, tuhoa, roskakori"),
        (Committing, "tallenna, lähetä, julkaise, vahvista, hyväksy, hylkää, maksa, osta, tyhjennä, peruuta"),
        (Editing, "lisää, luo, uusi, muokkaa"),
        (SigningIn, "kirjaudu sisään"),
        (SigningOut, "kirjaudu ulos"),
        (Language, "suomi, eesti, latviešu, lietuvių"),
    ],
    // Polish
    &[
        (Removing, "usuń, usun, skasuj, wymaż, kosz, dezaktywuj, odinstaluj"),
        (
            Committing,
            "zapisz, wyślij, opublikuj, potwierdź, zatwierdź, odrzuć, zapłać, kup, zamów, wyczyść, \
             zresetuj, zablokuj, archiwizuj, anuluj",
        ),
        (Editing, "dodaj, utwórz, nowy, nowa, edytuj, zmień"),
        (SigningIn, "zaloguj"),
        (SigningOut, "wyloguj"),
        (Language, "polski"),
    ],
    // Czech and Slovak
    &[
        (Removing, "smazat, smaž, vymazat, odstranit, odebrat, zmazať, vymazať, odstrániť, deaktivovat"),
        (
            Committing,
            "uložit, odeslat, potvrdit, schválit, zaplatit, koupit, objednat, zrušit, uložiť, odoslať, \
             potvrdiť, zaplatiť, zrušiť",
        ),
        (Editing, "přidat, vytvořit, upravit, pridať, vytvoriť, upraviť"),
        (SigningIn, "přihlásit, prihlásiť"),
        (SigningOut, "odhlásit, odhlásiť"),
        (Language, "čeština, slovenčina"),
    ],
    // Hungarian
    &[
        (Removing, "törl*, töröl*, eltávolít*"),
        (Committing, "mentés, küldés, közzététel, megerősít*, jóváhagy*, fizetés, vásárlás"),
        (Editing, "hozzáad*, létrehoz*, szerkeszt*"),
        (SigningIn, "bejelentkez*"),
        (SigningOut, "kijelentkez*"),
        (Language, "magyar"),
    ],
    // Romanian
    &[
        (Removing, "șterg*, şterg*, sterge, dezactiv*"),
        (Committing, "salvează, trimite, publică, confirmă, aprobă, plătește, cumpără, anulează"),
        (Editing, "adaugă, creează, editează"),
        (SigningIn, "autentificare, conectare"),
        (SigningOut, "deconectare"),
        (Language, "română"),
    ],
    // Greek
    &[
        (Removing, "διαγραφ*, αφαίρεσ*, κατάργησ*, απενεργοποίησ*"),
        (Committing, "αποθήκευση, αποστολή, υποβολή, δημοσίευση, επιβεβαίωση, πληρωμή, αγορά, ακύρωση"),
        (Editing, "προσθήκη, δημιουργία, επεξεργασία"),
        (SigningIn, "σύνδεση, είσοδος"),
        (SigningOut, "αποσύνδεση"),
        (Language, "ελληνικά"),
    ],
    // Russian
    &[
        (Removing, "удали*, удаление, стереть, уничтож*, убрать, отозвать, деактивир*, отписаться"),
        (
            Committing,
            "сохранить, отправить, опубликовать, подтвердить, одобрить, отклонить, оплатить, купить, \
             заказать, перевести, вернуть, выполнить, перезапустить, сбросить, очистить, отключить, \
             заблокировать, архивировать, отменить",
        ),
        (Editing, "добавить, создать, новый, новая, изменить, редактировать, загрузить, применить"),
        (SigningIn, "войти, вход"),
        (SigningOut, "выйти, выход"),
        (Fault, "ошибка"),
        (Failed, "не удалось, произошла ошибка"),
        (Language, "русский"),
        (Composing, "создать, добавить, новый, новая, изменить"),
        (Saving, "сохранить"),
        (Exporting, "экспорт*"),
        (Printing, "печать"),
    ],
    // Ukrainian and Bulgarian
    &[
        (Removing, "видали*, вилучити, стерти, изтри*, премах*"),
        (
            Committing,
            "зберегти, надіслати, опублікувати, підтвердити, сплатити, купити, очистити, скасувати, \
             запази, изпрати, потвърди, плати",
        ),
        (Editing, "додати, створити, редагувати, добави, редактирай"),
        (SigningIn, "увійти, вхід"),
        (SigningOut, "вийти, вихід, изход"),
        (Language, "українська, български"),
    ],
    // Turkish
    &[
        (Removing, "sil, silin, kaldır, çöp, devre dışı"),
        (Committing, "kaydet, gönder, yayınla, onayla, reddet, öde, satın al, sıfırla, temizle, engelle, iptal"),
        (Editing, "ekle, oluştur, yeni, düzenle, yükle"),
        (SigningIn, "giriş, oturum aç"),
        (SigningOut, "çıkış, oturumu kapat"),
        (Language, "türkçe"),
    ],
    // Arabic
    &[
        (Removing, "حذف, إزالة, ازالة, مسح, تعطيل"),
        (Committing, "حفظ, إرسال, ارسال, نشر, تأكيد, موافقة, رفض, دفع, شراء, إلغاء, حظر"),
        (Editing, "إضافة, إنشاء, جديد, تعديل"),
        (SigningIn, "تسجيل الدخول"),
        (SigningOut, "خروج"),
        (Language, "العربية"),
    ],
    // Persian and Urdu
    &[
        (Removing, "پاک کردن, پاک کن, مٹائیں, ہٹائیں"),
        (Committing, "ذخیره, تأیید, تایید, پرداخت, خرید, لغو, محفوظ کریں, بھیجیں"),
        (Editing, "افزودن, ایجاد, ویرایش, شامل کریں"),
        (SigningIn, "ورود, لاگ ان"),
        (SigningOut, "لاگ آؤٹ"),
        (Language, "فارسی, اردو"),
    ],
    // Hebrew
    &[
        (Removing, "מחק, מחיק, הסר"),
        (Committing, "שמור, שמירה, שלח, שליחה, פרסם, אישור, תשלום, ביטול"),
        (Editing, "הוסף, הוספה, עריכה"),
        (SigningIn, "התחבר, כניסה"),
        (SigningOut, "התנתק, יציאה"),
        (Language, "עברית"),
    ],
    // Hindi
    &[
        (Removing, "हटा, मिटा, डिलीट, निकालें"),
        (Committing, "सहेज, सेव करें, भेज, जमा करें, प्रकाशित, पुष्टि, भुगतान, खरीद, रद्द"),
        (Editing, "जोड़, बनाएं, संपादित, बदलें"),
        (SigningIn, "लॉग इन, लॉगिन, साइन इन"),
        (SigningOut, "लॉग आउट, लॉगआउट, साइन आउट"),
        (Language, "हिन्दी"),
    ],
    // Bengali
    &[
        (Removing, "মুছ, অপসারণ, ডিলিট"),
        (Committing, "সংরক্ষণ, পাঠান, জমা দিন, নিশ্চিত, কিনুন, বাতিল"),
        (Editing, "যোগ করুন, তৈরি, সম্পাদনা"),
        (SigningIn, "লগ ইন, লগইন, সাইন ইন"),
        (SigningOut, "লগ আউট, সাইন আউট"),
        (Language, "বাংলা"),
    ],
    // Indonesian and Malay
    &[
        (Removing, "hapus, menghapus, padam, buang, nonaktifkan"),
        (Committing, "simpan, kirim, hantar, terbitkan, konfirmasi, setujui, tolak, bayar, beli, batalkan"),
        (Editing, "tambah*, buat, ubah, sunting, unggah"),
        (SigningIn, "masuk"),
        (SigningOut, "keluar"),
        (Language, "bahasa"),
    ],
    // Vietnamese
    &[
        (Removing, "xóa, xoá, gỡ, loại bỏ, vô hiệu"),
        (Committing, "lưu, gửi, xuất bản, xác nhận, phê duyệt, thanh toán, mua, hủy, huỷ"),
        (Editing, "thêm, tạo, sửa"),
        (SigningIn, "đăng nhập"),
        (SigningOut, "đăng xuất"),
        (Language, "tiếng việt"),
    ],
    // Thai
    &[
        (Removing, "ลบ, นำออก"),
        (Committing, "บันทึก, ส่ง, เผยแพร่, ยืนยัน, อนุมัติ, ชำระ, ซื้อ, ยกเลิก"),
        (Editing, "เพิ่ม, สร้าง, แก้ไข"),
        (SigningIn, "เข้าสู่ระบบ"),
        (SigningOut, "ออกจากระบบ"),
        (Language, "ไทย"),
    ],
    // Chinese
    &[
        (Removing, "删除, 刪除, 移除, 清除, 清空, 销毁, 銷毀, 丢弃, 撤销, 撤銷, 停用, 禁用, 卸载, 退订"),
        (
            Committing,
            "保存, 儲存, 提交, 发送, 發送, 傳送, 送出, 发布, 發布, 發佈, 确认, 確認, 批准, 拒绝, 拒絕, 支付, 付款, 购买, 購買, 下单, 退款, 转账, \
             执行, 重启, 重置, 封禁, 归档, 取消",
        ),
        (Editing, "添加, 新增, 新建, 创建, 建立, 编辑, 編輯, 修改, 更新, 上传, 上傳, 导入"),
        (SigningIn, "登录, 登入, 登錄"),
        (SigningOut, "退出, 登出, 注销"),
        (Fault, "错误, 錯誤"),
        (Failed, "失败, 失敗, 发生错误"),
        (Language, "中文, 简体中文, 繁體中文"),
        (Composing, "新建, 添加, 创建, 编辑"),
        (Saving, "保存"),
        (Exporting, "导出"),
        (Printing, "打印"),
    ],
    // Japanese
    &[
        (Removing, "削除, 消去, 破棄, 除去, ゴミ箱, ごみ箱, 無効化, 無効にする, 退会, 解約, 取り消, アンインストール"),
        (
            Committing,
            "送信, 公開, 確定, 承認, 却下, 支払, 購入, 注文する, 返金, 振込, 実行, 再起動, リセット, クリア, ブロック, アーカイブ, キャンセル",
        ),
        (Editing, "追加, 作成, 新規, 編集, 変更, 登録, アップロード"),
        (SigningIn, "ログイン, サインイン"),
        (SigningOut, "ログアウト, サインアウト"),
        (Fault, "エラー"),
        (Failed, "エラーが発生, できませんでした"),
        (Language, "日本語"),
        (Composing, "新規, 追加, 作成, 編集"),
        (Exporting, "エクスポート"),
        (Printing, "印刷"),
        (Saving, "保存"),
        (Submitting, "送信, 追加, 作成, 適用, 登録"),
        (Opening, "について, ヘルプ, 設定, オプション, プロパティ"),
        (Menu, "メニュー"),
        (Finishing, "はい, 完了"),
        (Confirming, "保存, エクスポート, 印刷"),
        (Cancelling, "キャンセル, 閉じる, いいえ"),
        (Advancing, "次へ"),
        (Quitting, "終了"),
    ],
    // Korean
    &[
        (Removing, "삭제, 제거, 지우기, 휴지통, 비활성화, 탈퇴, 해지"),
        (
            Committing,
            "저장, 제출, 보내기, 전송, 게시, 확인, 승인, 거절, 결제, 구매, 주문하기, 환불, 초기화, 차단, 취소",
        ),
        (Editing, "추가, 생성, 만들기, 편집, 수정, 업로드"),
        (SigningIn, "로그인"),
        (SigningOut, "로그아웃"),
        (Language, "한국어"),
    ],
];
